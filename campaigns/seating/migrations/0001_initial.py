import campaigns.core.models.base
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims', to='core.seat')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(condition=models.Q(('archived', False)), fields=('room', 'user'), name='one_claim_each')],
                'unique_together': {('room', 'key')},
            },
        ),
        migrations.CreateModel(
            name='Invite',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.core.models.base.new_key, editable=False, max_length=12)),
                ('archived', models.BooleanField(default=False, editable=False)),
                ('role', models.CharField(choices=[('player', 'Player'), ('spectator', 'Spectator')], max_length=10)),
                ('room', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.room')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(condition=models.Q(('archived', False)), fields=('room', 'role'), name='one_invite_per_role')],
                'unique_together': {('room', 'key')},
            },
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('grants', models.CharField(choices=[('owner', 'Owner'), ('hosting', 'Hosting'), ('seat', 'Seat')], max_length=10)),
                ('expires_at', models.DateTimeField()),
                ('seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='links', to='core.seat')),
                ('used_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(models.Q(('grants', 'seat'), ('seat__isnull', False)), models.Q(models.Q(('grants', 'seat'), _negated=True), ('seat__isnull', True)), _connector='OR'), name='seat_links_have_seats')],
            },
        ),
    ]
