import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('actions', '0001_initial'),
        ('acts', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='action',
            name='act',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='actions', to='acts.act'),
        ),
    ]
