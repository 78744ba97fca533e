import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='GameNight',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('starts_at', models.DateTimeField()),
                ('number', models.PositiveIntegerField(blank=True, null=True)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('here', models.BooleanField(default=True)),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.seat')),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='schedule.gamenight')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.AddConstraint(
            model_name='gamenight',
            constraint=models.UniqueConstraint(condition=models.Q(('ended_at', None), ('number__isnull', False)), fields=('room',), name='one_night_at_once'),
        ),
        migrations.AddConstraint(
            model_name='gamenight',
            constraint=models.UniqueConstraint(fields=('room', 'number'), name='nights_numbered_once'),
        ),
        migrations.AddConstraint(
            model_name='gamenight',
            constraint=models.CheckConstraint(condition=models.Q(('ended_at', None), ('number__isnull', False), _connector='OR'), name='nights_begin_then_end'),
        ),
        migrations.AlterUniqueTogether(
            name='gamenight',
            unique_together={('room', 'key')},
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.UniqueConstraint(fields=('night', 'seat'), name='attends_once'),
        ),
        migrations.AlterUniqueTogether(
            name='attendance',
            unique_together={('room', 'key')},
        ),
    ]
