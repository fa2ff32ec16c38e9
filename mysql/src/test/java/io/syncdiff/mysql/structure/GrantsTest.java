package io.syncdiff.mysql.structure;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.TableName;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrantsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            GRANT ALL PRIVILEGES ON *.* TO 'u'@'%' WITH GRANT OPTION                        | true
            GRANT SELECT, TRIGGER ON `my\\_shop`.* TO `u`@`%`                               | true
            GRANT TRIGGER ON `my%`.* TO `u`@`%`                                             | true
            GRANT SELECT (`a`, `b`), TRIGGER ON `my_shop`.`t` TO `u`@`%`                    | true
            GRANT TRIGGER ON *.* TO `u`@`%`; REVOKE TRIGGER ON `other`.* FROM `u`@`%`       | true
            GRANT SELECT ON `my%`.* TO `u`@`%`; GRANT TRIGGER ON `my_shop`.* TO `u`@`%`     | true
            GRANT TRIGGER ON `my%`.* TO `u`@`%`; GRANT SELECT ON `my_shop`.* TO `u`@`%`     | false
            GRANT TRIGGER ON *.* TO `u`@`%`; REVOKE TRIGGER ON `my_shop`.* FROM `u`@`%`     | false
            GRANT SELECT ON *.* TO `u`@`%`; GRANT `TRIGGER`@`%` TO `u`@`%`                  | false
            GRANT TRIGGER ON `my_shop`.`other` TO `u`@`%`                                   | false
            GRANT TRIGGER ON `my\\%`.* TO `u`@`%`                                           | false
            GRANT ALL PRIVILEGES ON PROCEDURE `my_shop`.`t` TO `u`@`%`                      | false
            """)
    void triggersAreVisibleOnlyUnderAGrantThatCoversTheirTable(String statements, boolean visible) {
        Grants grants = new Grants(List.of(statements.split("; ", -1)));
        assertThat(grants.has("TRIGGER", new TableName("my_shop", "t"))).isEqualTo(visible);
    }
}
