#include "core/context/SystemPrompt.h"
#include "core/base/Files.h"
#include "core/workspace/DiskWorkspace.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

SystemPrompt promptFor(const Scratch &scratch)
{
    return buildSystemPrompt(DiskWorkspace(scratch.root(), {}),
                             [&scratch](const QString &path) { return isWithin(path, scratch.root()); });
}

class SystemPromptTest : public QObject
{
    Q_OBJECT

private slots:
    void bothInstructionFilesCountButNotTwice()
    {
        const Scratch scratch;
        scratch.write(u"AGENTS.md"_s, "Use %1 walnuts.\nAlways.\n");
        scratch.write(u"CLAUDE.md"_s, "\xef\xbb\xbfUse %1 walnuts.\r\nAlways.\r\n");
        QCOMPARE(promptFor(scratch).sections.join(u' ').count(u"Use %1 walnuts.\nAlways."), 1);
        scratch.write(u"CLAUDE.md"_s, "And pecans.");
        QCOMPARE(promptFor(scratch).sections.filter(u"walnuts").size()
                     + promptFor(scratch).sections.filter(u"pecans").size(),
                 2);
    }

    void aLinkOutOfTheProjectOrAHugeFileIsNamedAndLeftOut()
    {
        const Scratch scratch;
        QVERIFY(QFile::link(scratch.write(u"../home/id_rsa"_s, "private"), scratch.path(u"AGENTS.md"_s)));
        scratch.write(u"CLAUDE.md"_s, "private "_ba.repeated(20'000));
        const SystemPrompt prompt = promptFor(scratch);
        VERIFY_LACKS(prompt.sections.join(u' '), u"private"_s);
        QCOMPARE(prompt.warnings.size(), 2);
    }
};

SYSTOLE_TEST(SystemPromptTest)

} // namespace

#include "SystemPromptTest.moc"
