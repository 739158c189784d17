#include "core/permissions/RuleSuggestion.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

constexpr auto verdictNames = enumNames<Permission>(
    {{Permission::Allow, u"allow"}, {Permission::Ask, u"ask"}, {Permission::Deny, u"deny"}});

class CommandVerdictTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_fixture.emplace();
        m_fixture->scratch.write(u"../outside/note"_s, "x");
        m_fixture->scratch.shell(
            u"mkdir src secrets odd; touch a.txt src/main.py secrets/key odd/-o odd/x; ln "
            u"-s ../outside door; "
            "ln -s ../outside/note n0; ln -s secrets/key alias; git init -q; git add .; git init -q odd"_s);
    }

    void cleanupTestCase() { m_fixture.reset(); }

    void everyLineGetsItsVerdict_data()
    {
        QTest::addColumn<QJsonObject>("settings");
        QTest::addColumn<QString>("line");
        QFile table(QFINDTESTDATA("commands.txt"));
        QVERIFY(table.open(QIODevice::ReadOnly));
        QJsonObject settings;
        int number = 0;
        for (const QByteArray &line : table.readAll().split('\n')) {
            ++number;
            if (line.startsWith('{'))
                settings = QJsonDocument::fromJson(line).object();
            else if (!line.isEmpty() && !line.startsWith('#'))
                QTest::addRow("%d: %s", number, line.constData()) << settings << QString::fromUtf8(line);
        }
    }

    void everyLineGetsItsVerdict()
    {
        QFETCH(QJsonObject, settings);
        QFETCH(QString, line);
        m_fixture->setSettings(settings);
        const QString command = line.section(u' ', 1).section(u" =>"_s, 0, 0).replace(u'⏎', u'\n');
        CheckedCall checked = m_fixture->checkPermission(bashCall(command));

        QCOMPARE((checked.verdict.step == Verdict::Step::Trial ? u"trial"_s
                                                               : verdictNames.name(checked.verdict.outcome))
                     + (checked.action.confinement == Confinement::Outside ? u"^"_s : QString()),
                 line.section(u' ', 0, 0));
        checked.action.mayRunOnTrial = false;
        if (line.contains(u" =>"))
            QCOMPARE(suggestRules(m_fixture->policy, checked.action).join(u", "),
                     line.section(u" =>"_s, 1).trimmed());
    }

private:
    std::optional<ToolFixture> m_fixture;
};

SYSTOLE_TEST(CommandVerdictTest)

} // namespace

#include "CommandVerdictTest.moc"
