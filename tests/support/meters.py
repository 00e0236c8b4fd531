from projectl.compute.metering import Meter


class Tally(Meter):
    seconds = 0

    def add_work(self, seconds, in_child=False):
        self.seconds += seconds
