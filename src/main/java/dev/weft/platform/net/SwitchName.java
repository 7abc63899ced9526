package dev.weft.platform.net;

import static dev.weft.platform.net.InvalidValue.required;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A switch, by the name that the site file and the controller give it. */
public record SwitchName(@JsonValue String value) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public SwitchName {
        required(value, "switch");
    }

    @Override
    public String toString() {
        return value;
    }
}
