#include "core/transcript/Transcript.h"
#include "core/base/Json.h"
#include "core/transcript/RecordJson.h"
#include "tests/support/FakeClock.h"
#include "tests/support/LoopFixture.h"
#include "tests/support/TestMain.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

QByteArray version1()
{
    QFile file(QFINDTESTDATA("version-1.jsonl"));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

struct Fixture {
    Scratch scratch;
    FakeClock clock;
    int ids = 0;

    std::unique_ptr<Transcript> open()
    {
        return std::make_unique<Transcript>(TranscriptFile::open(scratch.path(u"t"_s)).value(), clock,
                                            [this] { return u"new-%1"_s.arg(++ids); });
    }

    std::unique_ptr<Transcript> open(const QByteArray &bytes)
    {
        scratch.write(u"t"_s, bytes);
        return open();
    }
};

QString sent(const Transcript &transcript)
{
    return textOf({.messages = transcript.projection().messages()});
}

class TranscriptTest : public QObject
{
    Q_OBJECT

private slots:
    void aVersion1FileOpensWhole()
    {
        Fixture f;
        const auto transcript = f.open(version1());
        const QByteArrayList lines = version1().trimmed().split('\n').sliced(1);
        QCOMPARE(transcript->noteDamage(), QList<int>());
        QCOMPARE(transcript->records().size(), lines.size());
        for (qsizetype index = 0; index < lines.size(); ++index) {
            QJsonObject written = QJsonDocument::fromJson(lines[index]).object();
            written.remove(u"root");
            QCOMPARE(recordToJson(transcript->records()[index]), written);
        }

        const Projection &projection = transcript->projection();
        QStringList ids;
        for (const MessagePtr &message : projection.messages())
            ids.append(message->id);
        QCOMPARE(ids.join(u' '), u"prompt date r1 fold m2 r2 r3 m3"_s);
        for (const QString &part :
             {u"修复 the retries"_s, u"Keep three."_s, u"Tried five."_s, u"was cleared"_s})
            VERIFY_CONTAINS(sent(*transcript), part);
        QCOMPARE(projection.messages().last()->blocks.first().native->json,
                 R"({"type":"thinking", "thinking":"So.","signature":"s2"})");
        QCOMPARE(projection.windowOf({defaultProvider, u"claude-sonnet-5-6"_s}, 1'000'000), 200'000);
        QCOMPARE(projection.memory()->text, u"So far."_s);
        QCOMPARE(transcript->usageTotals().total().dollars, 0.25);
    }

    void otherLineEndsMakeNoDifference()
    {
        Fixture f;
        const QString expected = sent(*f.open(version1()));
        const auto transcript = f.open("\xef\xbb\xbf" + version1().replace('\n', "\r\n\r\n"));
        QCOMPARE(transcript->noteDamage(), QList<int>());
        QCOMPARE(sent(*transcript), expected);
    }

    void anyDamagedLineCostsOnlyItselfAndIsReportedOnce()
    {
        const QByteArrayList whole = version1().trimmed().split('\n');
        for (int damaged = 0; damaged < whole.size(); ++damaged) {
            Fixture f;
            QByteArrayList lines = whole;
            lines[damaged].chop(9);
            auto transcript = f.open(lines.join('\n'));
            QCOMPARE(transcript->records().size(), whole.size() - (damaged == 0 ? 1 : 2));
            QCOMPARE(TranscriptFile::readHeading(transcript->path()).root, u"/home/user/project"_s);
            QCOMPARE(transcript->noteDamage(), {damaged + 1});
            transcript->add(Message{.blocks = {{Text{u"Later."_s}}}});

            transcript.reset();
            transcript = f.open();
            QCOMPARE(transcript->noteDamage(), QList<int>());
            QVERIFY(sent(*transcript).endsWith(u"Later.\n"));
            QVERIFY(f.scratch.read(u"t"_s).startsWith(lines.join('\n')));
        }
    }

    void theLastRecordPicksTheBranch()
    {
        Fixture f;
        const Record branch{u"b"_s,
                            u"prompt"_s,
                            {},
                            std::make_shared<const Message>(Message{.blocks = {{Text{u"Instead."_s}}}})};
        QCOMPARE(sent(*f.open(version1() + toJson(recordToJson(branch)))), u"修复 the retries\nInstead.\n"_s);
    }

    void aResultThatIsNoLongerSentLeavesMemoryButCanComeBack()
    {
        Fixture f;
        auto transcript = f.open(version1());
        const auto addRound = [&transcript](const QString &id) {
            transcript->add(Message{.author = Author::Model, .blocks = {{ToolCall{id, u"Read"_s}}}});
            transcript->add(
                Message{.id = id, .author = Author::Tool, .blocks = {{ToolResult{id, u"all of "_s + id}}}});
        };
        const auto textIn = [](const QList<Record> &records) {
            QByteArray text;
            for (const Record &record : records)
                text += toJson(recordToJson(record));
            return text;
        };
        addRound(u"old"_s);
        addRound(u"new"_s);
        const QString before = sent(*transcript);
        const QByteArray recorded = textIn(transcript->records());
        transcript->add(Boundary{.cause = Boundary::Cause::Microcompact, .cleared = {u"old"_s}});

        QVERIFY(!textIn(transcript->records()).contains("all of old"));
        QVERIFY(textIn(transcript->records()).contains("all of new"));
        QVERIFY(textIn(transcript->restored(transcript->records())).startsWith(recorded));
        transcript->branch(u"rewind"_s, u"new"_s, {u"new"_s, 0, true});
        QCOMPARE(sent(*transcript), before);
        transcript.reset();
        QCOMPARE(sent(*f.open()), before);
    }

    void theTailOfALongSessionIsTheEndOfItsBranch()
    {
        Fixture f;
        auto transcript = f.open(version1());
        const auto add = [&transcript](const QString &id, qsizetype length) {
            transcript->add(Message{.id = id, .blocks = {{Text{QString(length, u'x')}}}});
        };
        add(u"long"_s, 1 << 20);
        add(u"abandoned"_s, 1);
        transcript->branch(u"rewind"_s, u"long"_s, {u"abandoned"_s, 0, true});
        add(u"last"_s, 1);
        transcript.reset();

        QStringList ids;
        for (const Record &record : TranscriptFile::open(f.scratch.path(u"t"_s))->tail())
            ids.append(record.id);
        QCOMPARE(ids.join(u' '), u"rewind last"_s);
    }

    void aNewerFormatIsRefusedByNameAndLeftAlone()
    {
        const Scratch scratch;
        const QByteArray newer = version1().replace(R"("version":1)", R"("version":7)") + "torn";
        VERIFY_CONTAINS(TranscriptFile::open(scratch.write(u"t"_s, newer)).error().message,
                        u"format version 7"_s);
        QCOMPARE(scratch.read(u"t"_s), newer);
    }

    void anOpenSessionHasOneWriter()
    {
        Fixture f;
        auto first = f.open(version1());
        QCOMPARE(TranscriptFile::open(f.scratch.path(u"t"_s)).error().kind, ErrorKind::Conflict);
        first.reset();
        QVERIFY(TranscriptFile::open(f.scratch.path(u"t"_s)));
    }
};

SYSTOLE_TEST(TranscriptTest)

} // namespace

#include "TranscriptTest.moc"
