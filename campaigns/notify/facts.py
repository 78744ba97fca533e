from campaigns.core.facts import Fact


class WebhookChanged(Fact):
    topics = ("notices",)
    icon = "webhook"

    connected: bool

    def sentence(self) -> str:
        return f"{'connected a' if self.connected else 'disconnected the'} Discord channel"
