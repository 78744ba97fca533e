import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('acts', '0002_initial'),
        ('core', '0001_initial'),
        ('loops', '0001_initial'),
        ('party', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Anchor',
            fields=[
                ('record', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, related_name='as_%(class)s', serialize=False, to='core.record')),
                ('sort', models.CharField(choices=[('person', 'Person'), ('place', 'Place'), ('artefact', 'Artefact')], max_length=10)),
            ],
            options={
                'abstract': False,
            },
            bases=('core.record',),
        ),
        migrations.CreateModel(
            name='Trace',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('phrase', models.CharField(max_length=80)),
                ('positive', models.BooleanField()),
                ('permanent', models.BooleanField(default=False)),
                ('scene', models.CharField(blank=True, max_length=300)),
                ('act', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='acts.act')),
                ('holder', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='traces', to='core.record')),
                ('keeper', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='party.character')),
                ('loop', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='traces', to='loops.loop')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'Trace',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.CheckConstraint(condition=models.Q(('loop', None), ('permanent', True), _connector='OR'), name='loop_traces_are_permanent')],
                'unique_together': {('room', 'key')},
            },
        ),
    ]
