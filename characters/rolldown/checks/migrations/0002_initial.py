import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('checks', '0001_initial'),
        ('clocks', '0001_initial'),
        ('core', '0001_initial'),
        ('sheet', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='check',
            name='actor',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='checks', to='sheet.actor'),
        ),
        migrations.AddField(
            model_name='check',
            name='clock',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clocks.clock'),
        ),
        migrations.AddField(
            model_name='check',
            name='opposed_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='sheet.pool'),
        ),
        migrations.AddField(
            model_name='check',
            name='roller',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.seat'),
        ),
        migrations.AddField(
            model_name='check',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='difficulty',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='savedpool',
            name='actor',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='saved_pools', to='sheet.actor'),
        ),
        migrations.AddField(
            model_name='savedpool',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.CheckConstraint(condition=models.Q(('target__gte', 1)), name='check_target_above_zero'),
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.UniqueConstraint(condition=models.Q(('state__in', ['rolled', 'grouped']), ('archived', False)), fields=('actor',), name='one_roll_at_once'),
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('state', 'declared'), ('hand__isnull', True)), models.Q(models.Q(('state', 'declared'), _negated=True), ('grouping__isnull', False), ('hand__isnull', False)), _connector='OR'), name='check_has_dice_once_rolled'),
        ),
        migrations.AlterUniqueTogether(
            name='check',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='difficulty',
            constraint=models.CheckConstraint(condition=models.Q(('target__gte', 1)), name='difficulty_target_above_zero'),
        ),
        migrations.AddConstraint(
            model_name='difficulty',
            constraint=models.UniqueConstraint(fields=('room',), name='one_difficulty'),
        ),
        migrations.AlterUniqueTogether(
            name='difficulty',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='savedpool',
            constraint=models.UniqueConstraint(condition=models.Q(('archived', False)), fields=('actor', 'name'), name='saved_pool_names_differ'),
        ),
        migrations.AlterUniqueTogether(
            name='savedpool',
            unique_together={('room', 'key')},
        ),
    ]
