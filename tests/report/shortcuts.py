"""Publishing with no Prefect server."""

from hottopic.report.publishing import publish_site


class NoArtifacts:
    def replace(self, report, run_id):
        pass

    def delete(self, day):
        pass

    def finish(self):
        pass


def publish():
    return publish_site("default", NoArtifacts())
