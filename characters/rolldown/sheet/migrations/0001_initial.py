import campaigns.core.models.base
import campaigns.core.visibility
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Actor',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('audience', campaigns.core.visibility.AudienceField(editable=False)),
                ('xp', models.PositiveIntegerField(default=0, verbose_name='XP')),
                ('short_rests', models.PositiveSmallIntegerField(default=0, verbose_name='short rests today')),
                ('money', models.PositiveIntegerField(default=0)),
                ('rations', models.FloatField(default=0)),
                ('water', models.FloatField(default=0)),
                ('record', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='actor', to='core.record')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'stat block',
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Pool',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('kind', models.CharField(choices=[('stat', 'Stat'), ('skill', 'Skill'), ('item', 'Item'), ('relationship', 'Relationship'), ('buff', 'Buff'), ('debuff', 'Debuff'), ('resource', 'Resource')], max_length=15)),
                ('name', models.CharField(max_length=60)),
                ('count', models.PositiveSmallIntegerField(verbose_name='number of dice')),
                ('maximum', models.PositiveSmallIntegerField(choices=[(4, 'd4'), (6, 'd6'), (8, 'd8'), (10, 'd10'), (12, 'd12'), (20, 'd20')], verbose_name='best die')),
                ('size', models.PositiveSmallIntegerField(choices=[(0, 'exhausted'), (4, 'd4'), (6, 'd6'), (8, 'd8'), (10, 'd10'), (12, 'd12'), (20, 'd20')], verbose_name='die')),
                ('consumable', models.BooleanField(default=False)),
                ('rechargeable', models.BooleanField(default=False)),
                ('momentum', models.BooleanField(default=False)),
                ('present', models.BooleanField(default=False, verbose_name='travels with the party')),
                ('uses', models.PositiveIntegerField(default=0, verbose_name='successful uses')),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pools', to='sheet.actor')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Trait',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('text', models.CharField(max_length=200, verbose_name='trait')),
                ('extra_actions', models.PositiveSmallIntegerField(default=0)),
                ('extra_rest_steps', models.PositiveSmallIntegerField(default=0)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='traits', to='sheet.actor')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.AddConstraint(
            model_name='actor',
            constraint=models.CheckConstraint(condition=models.Q(('rations__gte', 0), ('water__gte', 0)), name='supplies_not_negative'),
        ),
        migrations.AlterUniqueTogether(
            name='actor',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='pool',
            constraint=models.CheckConstraint(condition=models.Q(('count__range', (1, 12))), name='pool_count_in_range', violation_error_message='One source holds 1 to 12 dice.'),
        ),
        migrations.AddConstraint(
            model_name='pool',
            constraint=models.CheckConstraint(condition=models.Q(('maximum__in', (4, 6, 8, 10, 12, 20)), ('size__in', (0, 4, 6, 8, 10, 12, 20))), name='pool_on_the_ladder'),
        ),
        migrations.AddConstraint(
            model_name='pool',
            constraint=models.CheckConstraint(condition=models.Q(('size__lte', models.F('maximum'))), name='pool_within_maximum', violation_error_message='A die cannot be larger than it is at its best.'),
        ),
        migrations.AlterUniqueTogether(
            name='pool',
            unique_together={('room', 'key')},
        ),
        migrations.AlterUniqueTogether(
            name='trait',
            unique_together={('room', 'key')},
        ),
    ]
