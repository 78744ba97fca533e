from bs4 import BeautifulSoup


def as_sent(response):
    """An admin page's form, as a browser would send it untouched."""
    assert response.status_code == 200
    data = {}
    for field in BeautifulSoup(response.text, "lxml").select("form[id$=_form] [name]"):
        if field.name == "select":
            data[field["name"]] = (field.select("[selected]") or field.select("option"))[0]["value"]
        elif field.name == "textarea":
            data[field["name"]] = field.text.removeprefix("\n")
        elif field.get("type") not in ("checkbox", "submit") or field.has_attr("checked"):
            data[field["name"]] = field.get("value", "on" if field.has_attr("checked") else "")
    return data
