package dev.weft.service.instance;

import dev.weft.platform.database.Row;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What is known of each server's own side. */
@Repository
public class HostFacts {
    /** @param addresses as the server listed them at its check-in */
    record Facts(List<String> certificates, List<String> addresses) {}

    private final JdbcClient db;

    HostFacts(JdbcClient db) {
        this.db = db;
    }

    Facts of(UUID instance) {
        Row.Reader<Facts> reader = row -> new Facts(row.texts("certificates"), row.texts("addresses"));
        return db.sql("SELECT * FROM host_facts WHERE instance_id = ?")
                .param(instance)
                .query(reader)
                .optional()
                .orElse(new Facts(List.of(), List.of()));
    }

    /** The version of the profile that its SuperNICs were read back with. */
    public Optional<String> profileOf(UUID instance) {
        return db.sql("SELECT nic_profile FROM host_facts WHERE instance_id = ? AND nic_profile IS NOT NULL")
                .param(instance)
                .query(String.class)
                .optional();
    }

    /** Earlier ones stay good, since a write that seemed lost may be the one that landed. */
    void addCertificate(UUID instance, String pem) {
        set(instance, "certificates = certificates || ?::text", pem);
    }

    void setAddresses(UUID instance, List<String> addresses) {
        set(instance, "addresses = ?", addresses.toArray(String[]::new));
    }

    void setProfile(UUID instance, String version) {
        set(instance, "nic_profile = ?", version);
    }

    private void set(UUID instance, String assignment, Object value) {
        db.sql("INSERT INTO host_facts (instance_id) VALUES (?) ON CONFLICT DO NOTHING")
                .param(instance)
                .update();
        db.sql("UPDATE host_facts SET " + assignment + " WHERE instance_id = ?")
                .param(value)
                .param(instance)
                .update();
    }
}
