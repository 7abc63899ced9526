package dev.weft.fabric.nvue;

import dev.weft.device.Tls;
import dev.weft.site.Settings;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How to reach the switches of one fabric. */
record NvueSettings(
        List<Switch> switches,
        String username,
        String password,
        @DefaultValue Tls tls) {
    /** @param url such as https://leaf1.example.net:8765 */
    record Switch(String name, String url) {
        Switch {
            Settings.required(name, "a switch's name");
            Settings.required(url, "the url of " + name);
        }
    }

    NvueSettings {
        Settings.required(switches, "switches");
        Settings.required(username, "username");
        Settings.required(password, "password");
        Settings.distinct(switches.stream().map(Switch::name), "switch");
    }

    @Override
    public String toString() {
        return "NvueSettings[" + switches.size() + " switches]";
    }
}
