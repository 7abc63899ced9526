package dev.weft.driver.ufm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.PKey;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UfmAccountTest {
    private static JsonNode json(String text) {
        return DeviceJson.parse(text.replace('\'', '"'));
    }

    @Test
    void aSettingThatTheDriverDoesNotKnowIsNamedAndNoKeyIsShown() {
        Map<String, List<String>> found = UfmAccount.unexplained(
                Map.of(
                        PKey.of("0x100"),
                        json(
                                "{'partition': 'p', 'relay': true, 'guids': [{'guid': 'aa', 'membership': 'full', 'proxy': 1}]}")),
                json("{'m_key': '0x77', 'vs_key': '0x88', 'part_enforce': 'off'}"));

        assertThat(found)
                .containsEntry("settings of PKey " + PKey.of("0x100"), List.of("guids aa proxy 1", "relay true"))
                .containsEntry("settings of the subnet manager", List.of("part_enforce off", "vs_key hidden"));
    }
}
