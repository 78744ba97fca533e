import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('acts', '0002_initial'),
        ('core', '0001_initial'),
        ('loops', '0001_initial'),
        ('marks', '0001_initial'),
        ('party', '0001_initial'),
        ('traces', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('number', models.PositiveSmallIntegerField(default=1)),
                ('state', models.CharField(choices=[('moving', 'Moving'), ('rolling', 'Rolling'), ('quiet', 'Quiet'), ('struck', 'Struck'), ('over', 'Over')], default='moving', max_length=10)),
                ('last_gathered', models.PositiveSmallIntegerField(default=0)),
                ('deadline', models.DateTimeField(blank=True, null=True)),
                ('overdue', models.BooleanField(default=False)),
                ('act', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='acts.act')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Move',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('kind', models.CharField(choices=[('reset', 'Reset'), ('gather', 'Gather'), ('resolve', 'Resolve'), ('spend', 'Spend'), ('other', 'Other'), ('pass', 'Pass')], max_length=10)),
                ('summary', models.TextField()),
                ('asset', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='loops.asset')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='party.character')),
                ('debt', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='resolutions', to='marks.mark')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
                ('trace', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='traces.trace')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='moves', to='downtime.round')),
            ],
            options={
                'verbose_name': 'Move',
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'over'), _negated=True), fields=('room',), name='one_round_at_once'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('act', 'number'), name='rounds_numbered_once'),
        ),
        migrations.AlterUniqueTogether(
            name='round',
            unique_together={('room', 'key')},
        ),
        migrations.AlterUniqueTogether(
            name='move',
            unique_together={('room', 'key')},
        ),
    ]
