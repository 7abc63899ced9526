package dev.weft.service.underlay.sheet;

import dev.weft.platform.http.Sheet;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns of an address sheet. A row is a link between a spine and a leaf, or a server's link to a leaf. */
enum Column {
    SPINE,
    LEAF,
    SPINE_ADDRESS,
    LEAF_ADDRESS,
    SPINE_ASN,
    LEAF_ASN,
    SPINE_PORT,
    LEAF_PORT,
    SPINE_LOOPBACK,
    LEAF_LOOPBACK,
    SERVER,
    SERVER_PORT,
    SERVER_ADDRESS,
    VLAN,
    GATEWAY;

    String heading() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * Finds the column for a heading. It also accepts common variants: "Spine IP", "Leaf AS", "Leaf name", "Server
     * interface".
     */
    static Optional<Column> headed(String heading) {
        String key = Sheet.key(heading)
                .replaceFirst("ip(address)?$", "address")
                .replaceFirst("as(number)?$", "asn")
                .replaceFirst("interface$", "port")
                .replaceFirst(
                        "(?<=spine|leaf|server)(name|hostname|switch)$|(?<=vlan)id$|(?<=gateway|loopback)address$", "");
        return Stream.of(values())
                .filter(column -> Sheet.key(column.name()).equals(key))
                .findFirst();
    }
}
