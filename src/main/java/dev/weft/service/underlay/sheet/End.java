package dev.weft.service.underlay.sheet;

/** The columns that describe one switch of a row. */
enum End {
    SPINE(Column.SPINE, Column.SPINE_PORT, Column.SPINE_ASN, Column.SPINE_LOOPBACK),
    LEAF(Column.LEAF, Column.LEAF_PORT, Column.LEAF_ASN, Column.LEAF_LOOPBACK);

    final Column device;
    final Column port;
    final Column asn;
    final Column loopback;

    End(Column device, Column port, Column asn, Column loopback) {
        this.device = device;
        this.port = port;
        this.asn = asn;
        this.loopback = loopback;
    }
}
