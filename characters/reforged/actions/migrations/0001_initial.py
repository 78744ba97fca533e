import campaigns.core.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Action',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('intent', models.CharField(blank=True, max_length=200)),
                ('risk', models.PositiveSmallIntegerField()),
                ('cost', models.PositiveSmallIntegerField()),
                ('dice', models.JSONField()),
                ('total', models.SmallIntegerField()),
                ('outcome', models.CharField(choices=[('open', 'Open'), ('failed', 'Failed'), ('succeeded', 'Succeeded'), ('paid', 'Paid'), ('marked', 'Marked')], default='open', max_length=10)),
                ('physical', models.BooleanField(default=False)),
                ('awaits_consequence', models.BooleanField(default=False)),
            ],
            options={
                'verbose_name': 'Action',
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Stakes',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('risk', models.PositiveSmallIntegerField(default=1, verbose_name='Risk')),
                ('cost', models.PositiveSmallIntegerField(default=2, verbose_name='Cost')),
                ('next_risk', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('next_cost', models.PositiveSmallIntegerField(blank=True, null=True)),
            ],
            options={
                'verbose_name': 'scene',
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
    ]
