import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='HouseRules',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('debuff_targets', models.CharField(choices=[('summed', 'Its dice add up to one target'), ('per_die', 'Each die is its own target')], default='summed', max_length=10, verbose_name='a debuff')),
                ('momentum', models.CharField(choices=[('stack', 'Every die earned'), ('best_only', 'Only the largest die')], default='stack', max_length=10, verbose_name='momentum kept')),
                ('starting_xp', models.PositiveSmallIntegerField(default=30, verbose_name='starting XP')),
                ('scarcity', models.BooleanField(default=True, verbose_name='count food and water')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'house rules',
                'verbose_name_plural': 'house rules',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('room',), name='one_set_of_house_rules'), models.CheckConstraint(condition=models.Q(('debuff_targets__in', ['summed', 'per_die']), ('momentum__in', ['stack', 'best_only'])), name='house_rules_known')],
                'unique_together': {('room', 'key')},
            },
        ),
    ]
