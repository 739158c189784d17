#include "tests/support/LoopBench.h"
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
        LoopBench bench;
        bench.setRules("{'deny': ['Read(.env)']}");
        bench.scratch.write(u"src/a.py"_s, "\xef\xbb\xbfpear\r\n");
        bench.scratch.write(u"my 笔记.md"_s, "quince");
        for (const QString &name : {u".env"_s, u"../outside/x"_s, u"localhost"_s})
            bench.scratch.write(name, "plum");
        bench.scratch.shell(u"ln -s .env alias; ln -s ../outside/x README"_s);

        bench.submit(u"See @src/a.py, (@\"my 笔记.md\") @alias @.env @README @absent and me@localhost"_s);
        const QString sent = bench.sentText();
        VERIFY_CONTAINS(sent, u"1\tpear\n"_s);
        VERIFY_CONTAINS(sent, u"1\tquince"_s);
        VERIFY_LACKS(sent, u"plum"_s);
        VERIFY_CONTAINS(bench.reported<Warning>().first().text, u": alias, README"_s);
    }
};

SYSTOLE_TEST(MentionsTest)

} // namespace

#include "MentionsTest.moc"
