import campaigns.core.models.base
import campaigns.core.visibility
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('title', models.CharField(max_length=80)),
                ('seed', models.CharField(max_length=40)),
                ('terms', models.JSONField(default=dict)),
                ('snapshot', models.JSONField(default=dict)),
                ('drafted_at', models.DateTimeField()),
                ('reviewed', models.BooleanField(default=False)),
                ('verdicts', models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='DraftItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('slot', models.CharField(max_length=60)),
                ('place', models.PositiveSmallIntegerField(default=0)),
                ('about', models.CharField(blank=True, max_length=12)),
                ('data', models.JSONField()),
                ('verdict', models.CharField(choices=[('pending', 'Pending'), ('held', 'Held'), ('accepted', 'Accepted'), ('vetoed', 'Vetoed')], default='pending', max_length=10)),
                ('lapsed', models.BooleanField(default=False)),
                ('rerolls', models.PositiveSmallIntegerField(default=0)),
                ('edits', models.JSONField(default=dict)),
                ('history', models.JSONField(default=list)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Portent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('heading', models.CharField(max_length=80)),
                ('text', models.CharField(max_length=500)),
                ('audience', campaigns.core.visibility.AudienceField(editable=False)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
    ]
