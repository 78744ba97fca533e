import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('advancement', '0001_initial'),
        ('core', '0001_initial'),
        ('schedule', '0001_initial'),
        ('sheet', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='arc',
            name='actor',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='arcs', to='sheet.actor'),
        ),
        migrations.AddField(
            model_name='arc',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='arcstep',
            name='arc',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='advancement.arc'),
        ),
        migrations.AddField(
            model_name='arcstep',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='botch',
            name='actor',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheet.actor'),
        ),
        migrations.AddField(
            model_name='botch',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='xpentry',
            name='actor',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='xp_entries', to='sheet.actor'),
        ),
        migrations.AddField(
            model_name='xpentry',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='xpentry',
            name='shaken_on',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='schedule.gamenight'),
        ),
        migrations.AddConstraint(
            model_name='arc',
            constraint=models.CheckConstraint(condition=models.Q(('opened', ''), ('state__in', ['succeeded', 'failed']), _connector='OR'), name='only_completed_arcs_open_things'),
        ),
        migrations.AlterUniqueTogether(
            name='arc',
            unique_together={('room', 'key')},
        ),
        migrations.AlterUniqueTogether(
            name='arcstep',
            unique_together={('room', 'key')},
        ),
        migrations.AlterUniqueTogether(
            name='botch',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='xpentry',
            constraint=models.UniqueConstraint(fields=('actor', 'shaken_on'), name='shaken_once_a_night'),
        ),
        migrations.AlterUniqueTogether(
            name='xpentry',
            unique_together={('room', 'key')},
        ),
    ]
