#include "tests/support/LoopFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

class MentionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aMentionAttachesOnlyWhatMayBeRead()
    {
        LoopFixture fixture;
        fixture.setRules("{'deny': ['Read(.env)']}");
        fixture.scratch.write(u"src/a.py"_s, "\xef\xbb\xbfpear\r\n");
        fixture.scratch.write(u"my 笔记.md"_s, "quince");
        for (const QString &name : {u".env"_s, u"../outside/x"_s, u"localhost"_s})
            fixture.scratch.write(name, "plum");
        fixture.scratch.shell(u"ln -s .env alias; ln -s ../outside/x README"_s);

        fixture.submit(u"See @src/a.py, (@\"my 笔记.md\") @alias @.env @README @absent and me@localhost"_s);
        const QString sent = fixture.sentText();
        VERIFY_CONTAINS(sent, u"1\tpear\n"_s);
        VERIFY_CONTAINS(sent, u"1\tquince"_s);
        VERIFY_LACKS(sent, u"plum"_s);
        VERIFY_CONTAINS(fixture.emitted<Warning>().first().text, u": alias, README"_s);
    }
};

SYSTOLE_TEST(MentionsTest)

} // namespace

#include "MentionsTest.moc"
