import campaigns.core.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('actions', '0002_initial'),
        ('core', '0001_initial'),
        ('party', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Mark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('severity', models.PositiveSmallIntegerField(verbose_name='Severity')),
                ('is_debt', models.BooleanField(default=False)),
                ('passed_to_group', models.BooleanField(default=False)),
                ('action', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='mark', to='actions.action')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='marks', to='party.character')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'Mark',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.CheckConstraint(condition=models.Q(('severity__gte', 1)), name='marks_matter')],
                'unique_together': {('room', 'key')},
            },
        ),
    ]
