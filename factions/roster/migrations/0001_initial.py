import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Faction',
            fields=[
                ('record', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, related_name='as_%(class)s', serialize=False, to='core.record')),
                ('reach', models.PositiveSmallIntegerField(default=2, verbose_name='Reach')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('reach__range', (1, 4))), name='reach_in_range', violation_error_message='Reach runs from 1 to 4.')],
            },
            bases=('core.record',),
        ),
    ]
