package io.syncdiff.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnTypeTest {
    @Test
    void readsLengthScaleAndSign() {
        ColumnType type = ColumnType.parse("decimal(12,4) unsigned zerofill", null, null);

        assertThat(List.of(type.family(), type.length(), type.scale(), type.unsigned(), type.zerofill()))
                .containsExactly(TypeFamily.DECIMAL, 12, 4, true, true);
    }

    @Test
    void numberOfATimeTypeIsItsScale() {
        assertThat(ColumnType.parse("datetime(6) /* mariadb-5.3 */", null, null).scale())
                .isEqualTo(6);
    }

    @Test
    void labelsAreUnescapedAndAreNoOptions() {
        ColumnType type = ColumnType.parse("enum('it''s','','a,b','c\\\\d\\n','unsigned')", "utf8", "utf8_bin");

        assertThat(type.members()).containsExactly("it's", "", "a,b", "c\\d\n", "unsigned");
        assertThat(type.unsigned()).isFalse();
        assertThat(type.collation()).isEqualTo("utf8mb3_bin");
    }
}
