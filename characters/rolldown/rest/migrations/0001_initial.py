import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        ('sheet', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='LongRest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('site', models.CharField(choices=[('wild', 'The wilds'), ('hostile', 'Hostile ground'), ('friendly', 'Friendly country'), ('secure', 'A secure place'), ('home', 'Our own stronghold')], max_length=10)),
                ('provided', models.BooleanField(default=False, verbose_name='food is provided')),
                ('wary', models.BooleanField(default=False, verbose_name='every watch rolls to notice')),
                ('scouting', models.PositiveSmallIntegerField(verbose_name='the die that scouting earns')),
                ('over', models.BooleanField(default=False)),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Camper',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('ready', models.BooleanField(default=False, verbose_name='has filled in the sheet')),
                ('aid', models.PositiveSmallIntegerField(default=0, verbose_name="friends' aid still to take")),
                ('wishes', models.JSONField(default=list, verbose_name='keys of the pools for sleep to restore')),
                ('training', models.BooleanField(default=False)),
                ('at_ease', models.BooleanField(default=True)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheet.actor')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
                ('rest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='campers', to='rest.longrest')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Watch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('shift', models.PositiveSmallIntegerField()),
                ('state', models.CharField(choices=[('to_come', 'To Come'), ('listening', 'Listening'), ('stirring', 'Stirring'), ('fighting', 'Fighting'), ('passed', 'Passed')], default='to_come', max_length=10)),
                ('noticed', models.BooleanField(default=False)),
                ('woke', models.BooleanField(default=False, verbose_name='woke the party')),
                ('keeper', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sheet.actor')),
                ('rest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='watches', to='rest.longrest')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name_plural': 'watches',
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Omen',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('size', models.PositiveSmallIntegerField()),
                ('face', models.PositiveSmallIntegerField()),
                ('event', models.BooleanField()),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
                ('watch', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='omen', to='rest.watch')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='EncounterDie',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('maximum', models.PositiveSmallIntegerField()),
                ('size', models.PositiveSmallIntegerField()),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name_plural': 'encounter dice',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('room',), name='one_encounter_die')],
                'unique_together': {('room', 'key')},
            },
        ),
        migrations.AddConstraint(
            model_name='longrest',
            constraint=models.UniqueConstraint(condition=models.Q(('over', False)), fields=('room',), name='one_camp_at_once'),
        ),
        migrations.AlterUniqueTogether(
            name='longrest',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='camper',
            constraint=models.UniqueConstraint(fields=('rest', 'actor'), name='camps_once'),
        ),
        migrations.AlterUniqueTogether(
            name='camper',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='watch',
            constraint=models.UniqueConstraint(fields=('rest', 'shift'), name='one_watch_a_shift'),
        ),
        migrations.AlterUniqueTogether(
            name='watch',
            unique_together={('room', 'key')},
        ),
        migrations.AlterUniqueTogether(
            name='omen',
            unique_together={('room', 'key')},
        ),
    ]
