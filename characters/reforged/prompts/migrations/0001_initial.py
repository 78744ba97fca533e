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
            name='Deck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('occasion', models.CharField(choices=[('consequence', 'Consequences'), ('consequence-low-veil', 'Consequences at low Veil'), ('sign', 'Portents of a Sign'), ('stir', 'Portents of a Stir'), ('strike', 'Portents of a Strike'), ('act', 'Portents of a reactive Act'), ('plan-done', 'Portents of a finished Plan'), ('debt-called', 'Portents of a called debt'), ('debt-trace', 'Traces of an unpaid debt'), ('activity-trace', 'Traces of an Activity that strikes')], max_length=30)),
                ('text', models.TextField(help_text='One on each line. Add, reword or delete freely.', max_length=20000, verbose_name='prompts')),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'verbose_name': 'deck of prompts',
                'verbose_name_plural': 'decks of prompts',
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('room', 'occasion'), name='one_deck_each')],
                'unique_together': {('room', 'key')},
            },
        ),
    ]
