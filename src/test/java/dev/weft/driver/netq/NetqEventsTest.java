package dev.weft.driver.netq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.ethernet.FaultEvent;
import dev.weft.testing.Reply;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class NetqEventsTest {
    private static NetqSettings settings(Map<String, String> values) {
        return new Binder(new MapConfigurationPropertySource(values)).bindOrCreate("netq", NetqSettings.class);
    }

    @Test
    void anotherFormatIsReadBySettingsAlone() {
        NetqEvents events = new NetqEvents(settings(Map.of(
                "netq.events-at",
                "/data",
                "netq.type-at",
                "/class",
                "netq.device-at",
                "/host/name",
                "netq.text-at",
                "/text",
                "netq.rules[0].kind",
                "link",
                "netq.rules[0].type",
                "port",
                "netq.rules[0].down",
                "lost",
                "netq.rules[0].part",
                "on (\\S+)")));

        assertThat(
                        events.split(
                                Reply.parse(
                                        "{\"data\": [{\"class\": \"port\", \"host\": {\"name\": \"leaf7\"}, \"text\": \"lost light on swp3\"}]}")))
                .map(events::read)
                .containsExactly(Optional.of(new FaultEvent(
                        FaultEvent.Kind.LINK, "leaf7", "swp3", true, FaultEvent.Origin.NETQ, "lost light on swp3")));
    }

    @Test
    void nobodyIsLetInUntilCredentialsAreSet() {
        NetqSettings basic = settings(Map.of("netq.username", "netq", "netq.password", "secret"));

        assertThat(settings(Map.of()).admits(header -> "")).isFalse();
        assertThat(basic.admits(header -> "Basic bmV0cTpzZWNyZXQ=")).isTrue();
        assertThat(basic.admits(header -> "Basic bmV0cTp3cm9uZw==")).isFalse();
    }
}
