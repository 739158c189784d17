#include "core/store/Project.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

class ProjectTest : public QObject
{
    Q_OBJECT

private slots:
    void aBrokenFileOfTheCommandLineHidesNoGrant()
    {
        const Scratch scratch;
        scratch.write(u".mcp.json"_s,
                      QJsonDocument(json("{'mcpServers': {'theirs': {'command': 'true'}}}")).toJson());
        const SettingsOverrides overrides{.mcpConfigs = {scratch.path(u"absent.json"_s)}};
        QVERIFY(!openProject(scratch.root(), scratch.locations(), overrides));

        const FolderTrust trust = settingsIn(scratch.root(), scratch.locations(), overrides).value().trust;
        QCOMPARE(trust.state, FolderTrust::State::Undecided);
        QCOMPARE(trust.grants.size(), 1);
    }
};

SYSTOLE_TEST(ProjectTest)

} // namespace

#include "ProjectTest.moc"
