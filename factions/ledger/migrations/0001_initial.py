import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('clocks', '0001_initial'),
        ('core', '0001_initial'),
        ('marks', '0001_initial'),
        ('roster', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('kind', models.CharField(choices=[('omen', 'Omen'), ('activity', 'Activity'), ('plan', 'Plan'), ('debt', 'Debt')], max_length=10)),
                ('text', models.CharField(max_length=200, verbose_name='truth')),
                ('portent', models.CharField(blank=True, max_length=500)),
                ('age', models.PositiveSmallIntegerField(default=0, verbose_name='Age')),
                ('pinned', models.BooleanField(default=False)),
                ('fixed_tickets', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='tickets')),
                ('opposed', models.BooleanField(default=False)),
                ('clock', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clocks.clock')),
                ('faction', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='plans', to='roster.faction')),
                ('grew_from', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='sequels', to='ledger.entry')),
                ('mark', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='entry', to='marks.mark')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'Ledger entry',
                'verbose_name_plural': 'Ledger entries',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.CheckConstraint(condition=models.Q(models.Q(('clock__isnull', False), ('faction__isnull', False), ('kind', 'plan'), ('mark', None)), models.Q(('clock', None), ('faction', None), ('kind', 'debt'), ('mark__isnull', False)), models.Q(('clock', None), ('faction', None), ('kind__in', ['omen', 'activity']), ('mark', None)), _connector='OR'), name='entry_has_its_parts')],
                'unique_together': {('room', 'key')},
            },
        ),
    ]
