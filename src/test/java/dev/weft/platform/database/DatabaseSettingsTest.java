package dev.weft.platform.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            //db.example.net/weft                    | ?sslmode=verify-full
            //db.example.net/weft?sslrootcert=ca.pem | &sslmode=verify-full
            //127.0.0.1,db.example.net/weft          | ?sslmode=verify-full
            //db.example.net/weft?sslmode=disable    | ''
            //127.0.0.1:5433/weft                    | ''
            //[::1]/weft                             | ''
            weft                                     | ''
            """)
    void aDatabaseBeyondLoopbackIsVerifiedUnlessItsUrlSaysOtherwise(String target, String added) {
        String url = "jdbc:postgresql:" + target;

        assertThat(new DatabaseSettings(url, "weft", "").url()).isEqualTo(url + added);
    }
}
