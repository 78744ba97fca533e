import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('advancement', '0002_initial'),
        ('clocks', '0001_initial'),
        ('core', '0001_initial'),
        ('roster', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Leader',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('name', models.CharField(max_length=80)),
                ('faction', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='leaders', to='roster.faction')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'unique_together': {('room', 'key')},
            },
        ),
        migrations.CreateModel(
            name='Scheme',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('portent', models.CharField(blank=True, max_length=500)),
                ('clock', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clocks.clock')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
                ('step', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='scheme', to='advancement.arcstep')),
            ],
            options={
                'verbose_name': "arc step's portent",
                'ordering': ['pk'],
                'abstract': False,
                'unique_together': {('room', 'key')},
            },
        ),
    ]
