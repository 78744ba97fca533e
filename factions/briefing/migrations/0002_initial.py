import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('briefing', '0001_initial'),
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='draft',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='draftitem',
            name='draft',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='items', to='briefing.draft'),
        ),
        migrations.AddField(
            model_name='draftitem',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='portent',
            name='item',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='portent', to='briefing.draftitem'),
        ),
        migrations.AddField(
            model_name='portent',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AlterUniqueTogether(
            name='draft',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='draftitem',
            constraint=models.UniqueConstraint(fields=('draft', 'slot'), name='one_item_a_slot'),
        ),
        migrations.AlterUniqueTogether(
            name='draftitem',
            unique_together={('room', 'key')},
        ),
        migrations.AlterUniqueTogether(
            name='portent',
            unique_together={('room', 'key')},
        ),
    ]
