import campaigns.core.models.base
import django.db.models.deletion
import django.db.models.expressions
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        ('party', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Asset',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('name', models.CharField(max_length=40)),
                ('points', models.PositiveSmallIntegerField()),
                ('left', models.PositiveSmallIntegerField()),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'Resource Pool',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.CheckConstraint(condition=models.Q(('left__lte', models.F('points')), ('points__gte', 1)), name='asset_within_points', violation_error_message='A pool cannot hold more than its size.')],
                'unique_together': {('room', 'key')},
            },
        ),
        migrations.CreateModel(
            name='Loop',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('kind', models.CharField(choices=[('sleeper', 'Sleeper'), ('awakened', 'Awakened'), ('group', 'Group')], max_length=10)),
                ('name', models.CharField(max_length=60)),
                ('dice', models.PositiveSmallIntegerField()),
                ('source_name', models.CharField(max_length=40, verbose_name='Source')),
                ('source_level', models.PositiveSmallIntegerField(verbose_name='Source level')),
                ('source', models.PositiveSmallIntegerField(verbose_name='Source left')),
                ('reset', models.CharField(blank=True, max_length=80, verbose_name='Reset')),
                ('holder', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='loops', to='core.record')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('holder', 'kind'), name='one_loop_of_each_kind'), models.CheckConstraint(condition=models.Q(('dice__range', (1, 12)), ('source_level__lte', 12)), name='loop_levels_in_range'), models.CheckConstraint(condition=models.Q(('source__lte', models.F('source_level'))), name='source_within_level', violation_error_message='A Source cannot hold more than its maximum.'), models.CheckConstraint(condition=models.Q(models.Q(('kind', 'group'), _negated=True), ('source_level', django.db.models.expressions.CombinedExpression(models.Value(10), '-', models.F('dice'))), _connector='OR'), name='resonance_and_veil_share_a_track')],
                'unique_together': {('room', 'key')},
            },
        ),
        migrations.CreateModel(
            name='Sheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('cuts', models.PositiveSmallIntegerField(default=0, verbose_name='Cuts')),
                ('scars', models.PositiveSmallIntegerField(default=0, verbose_name='Scars')),
                ('character', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='reforged_sheet', to='party.character')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'unique_together': {('room', 'key')},
            },
        ),
    ]
