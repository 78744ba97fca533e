from django.db import migrations


def pursue_arcs(apps, schema_editor):
    arcs, pursuits = apps.get_model("advancement", "Arc"), apps.get_model("arcs", "Pursuit")
    for faction in apps.get_model("roster", "Faction").objects.all():
        for arc in arcs.objects.filter(actor__record=faction.pk).order_by("pk"):
            pursuits.objects.create(room_id=faction.room_id, faction=faction, arc=arc)


class Migration(migrations.Migration):
    dependencies = [("arcs", "0001_initial")]
    operations = [migrations.RunPython(pursue_arcs, migrations.RunPython.noop)]
