package dev.corridor.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.corridor.Samples;
import dev.corridor.ledger.cluster.RollingUpgrade;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A connection under the first release's name stands for one of its nodes. {@code UpgradeMeasurements} runs the real ones. */
class RollingUpgradeTest {
    @Test
    void whatTheFirstReleaseCannotHandleWaitsUntilItHasGoneAndThenItIsKeptOut() throws Exception {
        try (TestLedger db = new TestLedger()) {
            RollingUpgrade upgrade = new RollingUpgrade(db.jdbc, db.transactions);
            db.jdbc.sql("insert into rolling_upgrade values (1)").update();
            Submission urgent = TestLedger.submission(Samples.payment().put("priority", "HIGH"));
            String database =
                    db.jdbc.sql("select current_database()").query(String.class).single();
            try (Connection old = DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + db.relay.port() + "/"
                            + database + "?user=postgres&ApplicationName=corridor");
                    var sql = old.createStatement()) {
                assertThat(upgrade.seesFirstRelease()).isTrue();
                assertThat(db.ledger.admit(urgent).join()).isEqualTo(Admission.NEEDS_UPGRADE);
                db.admit(Samples.payment());
                assertThat(sql.executeUpdate("update payments set version = version + 1"))
                        .isOne();

                upgrade.end();
                assertThat(db.ledger.admit(urgent).join()).isEqualTo(Admission.NEW);
                for (String write : List.of(
                        "update payments set version = version + 1",
                        "insert into dead_letters (id) values (gen_random_uuid())",
                        "update decision_items set result = 'REFUSED'")) {
                    assertThatThrownBy(() -> sql.executeUpdate(write)).hasMessageContaining("can no longer use it");
                }
            }
        }
    }
}
