import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('actions', '0002_initial'),
        ('core', '0001_initial'),
        ('loops', '0001_initial'),
        ('party', '0001_initial'),
        ('traces', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='action',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='actions', to='party.character'),
        ),
        migrations.AddField(
            model_name='action',
            name='loop',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='loops.loop'),
        ),
        migrations.AddField(
            model_name='action',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddField(
            model_name='action',
            name='trace',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='actions', to='traces.trace'),
        ),
        migrations.AddField(
            model_name='stakes',
            name='next_for',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='party.character'),
        ),
        migrations.AddField(
            model_name='stakes',
            name='room',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room'),
        ),
        migrations.AddConstraint(
            model_name='action',
            constraint=models.UniqueConstraint(condition=models.Q(('outcome', 'open')), fields=('character',), name='one_open_action'),
        ),
        migrations.AddConstraint(
            model_name='action',
            constraint=models.CheckConstraint(condition=models.Q(('total__gte', 1), ('outcome__in', ['open', 'failed']), _connector='OR'), name='only_a_success_is_paid_for'),
        ),
        migrations.AlterUniqueTogether(
            name='action',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='stakes',
            constraint=models.UniqueConstraint(fields=('room',), name='one_set_of_stakes'),
        ),
        migrations.AddConstraint(
            model_name='stakes',
            constraint=models.CheckConstraint(condition=models.Q(('cost__gte', 1), ('risk__gte', 1)), name='stakes_are_real'),
        ),
        migrations.AddConstraint(
            model_name='stakes',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('next_cost', None), ('next_for', None), ('next_risk', None)), models.Q(('next_cost__gte', 1), ('next_risk__gte', 1)), _connector='OR'), name='next_stakes_are_real'),
        ),
        migrations.AlterUniqueTogether(
            name='stakes',
            unique_together={('room', 'key')},
        ),
    ]
