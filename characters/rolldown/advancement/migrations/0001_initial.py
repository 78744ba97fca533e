import campaigns.core.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Arc',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('title', models.CharField(max_length=80, verbose_name='theme')),
                ('climax', models.CharField(blank=True, max_length=80, verbose_name='expected climax')),
                ('state', models.CharField(choices=[('open', 'Open'), ('told', "Waits for the GM's verdict"), ('succeeded', 'Succeeded'), ('failed', 'Failed'), ('abandoned', 'Abandoned')], default='open', max_length=10)),
                ('opened', models.CharField(blank=True, max_length=80)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ArcStep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('text', models.CharField(max_length=80, verbose_name='step')),
                ('stage', models.CharField(choices=[('opening', 'Opening'), ('middle', 'Middle'), ('climax', 'Climax'), ('resolution', 'Resolution')], default='middle', max_length=10)),
                ('done', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Botch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('intent', models.CharField(blank=True, max_length=200)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='XpEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('amount', models.IntegerField()),
                ('balance', models.PositiveIntegerField()),
                ('reason', models.CharField(max_length=300)),
                ('at', models.DateTimeField()),
            ],
            options={
                'verbose_name': 'XP entry',
                'verbose_name_plural': 'XP entries',
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
    ]
