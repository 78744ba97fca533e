from django.db import migrations

# The form used to ask for a faction's people, means and influence, in that order.
FIRST_THREE = ["personnel", "asset", "influence"]


def sort_resources(apps, schema_editor):
    pools, holdings = apps.get_model("sheet", "Pool"), apps.get_model("holdings", "Holding")
    for faction in apps.get_model("roster", "Faction").objects.all():
        own = pools.objects.filter(actor__record=faction.pk, kind="resource").order_by("pk")
        for place, pool in enumerate(own):
            holdings.objects.create(
                room_id=faction.room_id,
                faction=faction,
                pool=pool,
                sort=FIRST_THREE[place] if place < len(FIRST_THREE) else "asset",
                archived=pool.archived,
            )


class Migration(migrations.Migration):
    dependencies = [("holdings", "0001_initial")]
    operations = [migrations.RunPython(sort_resources, migrations.RunPython.noop)]
