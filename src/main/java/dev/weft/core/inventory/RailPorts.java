package dev.weft.core.inventory;

import dev.weft.platform.net.SwitchName;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Counts the inventory's rail ports by switch. */
@Repository
public class RailPorts {
    private final JdbcClient db;

    RailPorts(JdbcClient db) {
        this.db = db;
    }

    /**
     * Returns the highest number of rail ports that the inventory has on any one of these switches, whether or not
     * their nodes are allocated.
     */
    public int mostOnOneOf(Set<SwitchName> leaves) {
        return db.sql("""
                SELECT coalesce(max(ports), 0) FROM (
                  SELECT count(*) AS ports FROM node_part WHERE split_part(part, ':', 1) = ANY(?)
                  GROUP BY split_part(part, ':', 1)) leaves""")
                .param(leaves.stream()
                        .map(leaf -> new Hardware.Part("railPorts", "rail port " + leaf).key())
                        .toArray(String[]::new))
                .query(Integer.class)
                .single();
    }
}
