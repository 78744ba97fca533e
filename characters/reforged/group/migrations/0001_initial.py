import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Group',
            fields=[
                ('record', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, related_name='as_%(class)s', serialize=False, to='core.record')),
                ('part_payment', models.BooleanField(default=False, verbose_name='paying in part')),
            ],
            options={
                'abstract': False,
            },
            bases=('core.record',),
        ),
    ]
