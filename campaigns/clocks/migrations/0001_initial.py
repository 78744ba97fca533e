import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Clock',
            fields=[
                ('record', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, related_name='as_%(class)s', serialize=False, to='core.record')),
                ('segments', models.PositiveSmallIntegerField()),
                ('filled', models.PositiveSmallIntegerField(default=0)),
                ('purpose', models.SlugField(blank=True, editable=False, max_length=20)),
                ('owner', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.seat')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('segments__range', (2, 24))), name='clock_segments_in_range', violation_error_message='A clock has 2 to 24 segments.'), models.CheckConstraint(condition=models.Q(('filled__lte', models.F('segments'))), name='clock_not_overfull', violation_error_message='A clock cannot have more segments filled than it has.')],
            },
            bases=('core.record',),
        ),
    ]
