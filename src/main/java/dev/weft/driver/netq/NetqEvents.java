package dev.weft.driver.netq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FaultEvent;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Converts a NetQ notification to fault events, using the mapping in the settings. */
record NetqEvents(NetqSettings settings) {
    private static final Pattern NAME = Pattern.compile("[\\w./:-]{1,63}");

    List<JsonNode> split(JsonNode body) {
        JsonNode events = body.at(settings.eventsAt());
        if (!events.isContainerNode()) {
            throw new Refusal(
                    Problem.MALFORMED_REQUEST,
                    "The body has no JSON event or list of events at the location set in weft.netq.events-at");
        }
        return events.isArray() ? events.valueStream().toList() : List.of(events);
    }

    /** Returns empty if no rule matches the event. */
    Optional<FaultEvent> read(JsonNode event) {
        String type = event.at(settings.typeAt()).asText("").strip();
        String device = event.at(settings.deviceAt()).asText("").strip();
        String text = DeviceText.shorten(event.at(settings.textAt()).asText(""));
        return settings.rules().stream()
                .filter(rule -> NAME.matcher(device).matches()
                        && rule.type().matcher(type).matches())
                .flatMap(rule -> read(rule, device, text).stream())
                .findFirst();
    }

    private static Optional<FaultEvent> read(NetqSettings.Mapping rule, String device, String text) {
        boolean down = rule.down().matcher(text).find();
        Optional<String> part = rule.part() == null
                ? Optional.of("")
                : rule.part()
                        .matcher(text)
                        .results()
                        .findFirst()
                        .map(found -> found.group(1))
                        .filter(NAME.asMatchPredicate());
        return part.filter(it ->
                        down || (rule.up() != null && rule.up().matcher(text).find()))
                .map(it -> new FaultEvent(rule.kind(), device, it, down, FaultEvent.Origin.NETQ, text));
    }
}
