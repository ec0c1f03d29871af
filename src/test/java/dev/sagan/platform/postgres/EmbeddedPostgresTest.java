package dev.sagan.platform.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.StartupException;
import dev.sagan.testing.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class EmbeddedPostgresTest {
    @Test
    void isDurableOnLoopbackAndAsksForItsPassword() throws SQLException {
        DatabaseAddress address = TestServer.service(DatabaseAddress.class);

        try (Connection connection = address.connect()) {
            var settings = DSL.using(connection)
                    .fetchSingle(
                            "select current_setting('fsync'), current_setting('listen_addresses'), current_setting('server_version')");
            assertThat(settings.intoList()).startsWith("on", "127.0.0.1");
            assertThat(PostgresBinaries.VERSION).startsWith(settings.get(2, String.class));
        }
        assertThatThrownBy(() -> new DatabaseAddress(address.jdbcUrl(), address.user(), "guess").connect())
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void readsAnAddressAsPeopleWriteItAndNeverShowsThePassword() {
        DatabaseAddress address =
                DatabaseAddress.parse("postgres://lab:p%40ss+word@localhost:5433/sagan?sslmode=require");

        assertThat(address.jdbcUrl()).isEqualTo("jdbc:postgresql://localhost:5433/sagan?sslmode=require");
        assertThat(address.password()).isEqualTo("p@ss+word");
        assertThat(address).hasToString("localhost:5433/sagan");
        assertThatThrownBy(() -> DatabaseAddress.parse("mysql://lab:hunter2@localhost/sagan"))
                .isInstanceOf(StartupException.class)
                .hasMessageNotContaining("hunter2");
    }
}
