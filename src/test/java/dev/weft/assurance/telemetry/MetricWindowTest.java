package dev.weft.assurance.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.platform.net.CableEndpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricWindowTest {
    private static final CableEndpoint PORT = new CableEndpoint("leaf1", "swp1");

    private Instant now = Instant.parse("2026-01-01T00:00:00Z");
    private final MetricWindow window = new MetricWindow(Duration.ofMinutes(2), 3, () -> now);

    /** Sends the totals as samples that are one second apart. */
    private void send(Signal signal, double... totals) {
        for (double total : totals) {
            now = now.plusSeconds(1);
            window.take(
                    PORT.device(),
                    PORT.port(),
                    2,
                    new Sample(signal, signal.name(), total, now.toEpochMilli(), 0, false));
        }
    }

    private Reading reading() {
        return window.read(PORT, Instant.EPOCH).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "what came before the first point is not news, 9000 9000, 0",
        "growth adds up, 9000 9004 9010, 10",
        "a reset, 9000 3 5, 2",
        "a moment's zero, 9000 0 0 9001, 1",
        "a 32-bit wrap, 4294967290 4 6, 2"
    })
    void dropsCountOnlyTheCertainIncreaseOfACounter(String story, String totals, long drops) {
        send(
                Signal.DROPS,
                Stream.of(totals.split(" ")).mapToDouble(Double::parseDouble).toArray());

        assertThat(reading().drops()).as(story).isEqualTo(drops);
    }

    @Test
    void aLateSampleAndALongSilenceAddNothingAndAClockMayBeSetBack() {
        send(Signal.DROPS, 100, 110);
        window.take("leaf1", "swp1", 2, new Sample(Signal.DROPS, "DROPS", 100, now.toEpochMilli() - 1000, 0, false));
        send(Signal.DROPS, 110);
        assertThat(reading().drops()).isEqualTo(10);

        now = now.plus(Duration.ofHours(1));
        send(Signal.DROPS, 5000);
        assertThat(reading().drops()).isZero();

        window.take("leaf1", "swp1", 2, new Sample(Signal.DROPS, "DROPS", 5001, 1000, 0, false));
        window.take("leaf1", "swp1", 2, new Sample(Signal.DROPS, "DROPS", 5004, 2000, 0, false));
        assertThat(reading().drops()).isEqualTo(3);
    }

    @Test
    void ratesFollowTheSendersClockAndOperStateTwoMeansDown() {
        send(Signal.SPEED_BITS, 8000);
        send(Signal.SENT_BYTES, 0, 950);
        send(Signal.UP, 2);

        assertThat(reading().outBitsPerSecond()).isEqualTo(7600);
        assertThat(reading().utilisation()).isEqualTo(0.95);
        assertThat(reading().up()).isFalse();
    }

    @Test
    void theNumberOfPortsIsCappedAndSilentOnesAreDropped() {
        send(Signal.DROPS, 0, 7);
        Sample up = new Sample(Signal.UP, "up", 1, 1, 0, false);
        assertThat(Stream.of("leaf1:swp2", "leaf1:swp3", "leaf2:swp1", "leaf3:swp1")
                        .map(port -> window.take(port.split(":")[0], port.split(":")[1], 2, up)))
                .containsExactly(true, false, true, false);

        send(Signal.DROPS, DoubleStream.generate(() -> 7).limit(135).toArray());
        window.forgetTheSilent();

        assertThat(reading().drops()).isZero();
        assertThat(window.size()).isEqualTo(1);
    }
}
