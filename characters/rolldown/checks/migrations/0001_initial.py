import campaigns.core.models.base
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Check',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('target', models.PositiveSmallIntegerField(default=7)),
                ('minimum', models.PositiveSmallIntegerField(default=0)),
                ('contested', models.CharField(blank=True, max_length=5, verbose_name='contested dice')),
                ('state', models.CharField(choices=[('declared', 'Declared'), ('rolled', 'Rolled'), ('grouped', 'Grouped'), ('settled', 'Settled')], default='declared', max_length=10)),
                ('intent', models.CharField(blank=True, max_length=200)),
                ('called', models.BooleanField(default=False)),
                ('purpose', models.SlugField(blank=True, max_length=30)),
                ('subject', models.CharField(blank=True, max_length=12)),
                ('stat', models.CharField(blank=True, max_length=60)),
                ('hand', models.JSONField(blank=True, null=True)),
                ('grouping', models.JSONField(blank=True, null=True)),
                ('toll', models.JSONField(blank=True, default=list)),
                ('scene_over', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Difficulty',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('target', models.PositiveSmallIntegerField(default=7)),
                ('minimum', models.PositiveSmallIntegerField(default=0)),
                ('contested', models.CharField(blank=True, max_length=5, verbose_name='contested dice')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SavedPool',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('name', models.CharField(max_length=30)),
                ('paces', models.JSONField()),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
    ]
