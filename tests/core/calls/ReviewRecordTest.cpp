#include "core/calls/ReviewRecord.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QFile>
#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

ReviewRequest draftOf(const QByteArray &before, const QByteArray &after)
{
    return {.changes = {{u"/p/a"_s, FileState::file(before), FileState::file(after)}}, .draft = DraftFacts()};
}

/// A file in which every hunk has the same lines, so that only its place tells it from the others.
struct Document {
    struct Site {
        QByteArray above; ///< What the user has saved above the site.
        int version = 0; ///< The version of the model's change, or 0 if the model has not changed the site.
        HunkProgress expected{.isNew = true};
    };

    ReviewRequest review() const
    {
        QByteArray before;
        QByteArray after;
        for (int index = 0; index < sites.size(); ++index) {
            const Site &site = sites[index];
            const QByteArray frame =
                site.above + "a#\nb#\nc#\nd#\n"_ba.replace('#', QByteArray::number(index));
            before += frame + "old\n" + frame.toUpper();
            after += frame + (site.version ? "new" + QByteArray::number(site.version) + '\n' : "old\n"_ba)
                + frame.toUpper();
        }
        return draftOf(before, after);
    }

    QList<Site> sites = QList<Site>(12);
};

class ReviewRecordTest : public QObject
{
    Q_OBJECT

private slots:
    void typingDoesNotStoreEveryStateOfTheText()
    {
        const Scratch scratch;
        const QString path = scratch.path(u"review.cbor"_s);
        const ReviewRequest review = draftOf("old\n", "new\n");
        ReviewRecord record(path);
        QString text;
        while ((text += u'a').size() <= 2000)
            QVERIFY(
                record.save(review, {.commentedFiles = {0}, .comments = {{.text = text}}}, text.size() == 1));
        for (text.clear(); (text += u'b').size() <= 2000;)
            QVERIFY(record.save(review, {.note = text}, false));

        QCOMPARE_LT(QFile(path).size(), 500'000);
        const ReviewProgress progress = ReviewRecord(path).recall(review);
        QCOMPARE(progress.comments.value(0).text, QString(2000, u'a'));
        QCOMPARE(progress.note, QString(2000, u'b'));
    }

    void noRoundSaveOrRestartLosesOrMisplacesAChoice()
    {
        for (int seed = 0; seed < 40; ++seed) {
            QRandomGenerator random(seed);
            const Scratch scratch;
            Document document;
            document.sites[0].version = 1;
            for (int round = 0; round < 6; ++round) {
                ReviewRecord record(scratch.path(u"review.cbor"_s));
                ReviewRequest review = document.review();
                review.progress = record.recall(review);
                ProgressUpdate update;
                int hunk = 0;
                for (Document::Site &site : document.sites) {
                    if (site.version == 0)
                        continue;
                    const HunkProgress found = review.progress.hunks.value(0).value(hunk);
                    QVERIFY2(found.choice == site.expected.choice && found.isSeen == site.expected.isSeen
                                 && found.rewrite == site.expected.rewrite,
                             qPrintable(u"seed %1, round %2, hunk %3"_s.arg(seed).arg(round).arg(hunk)));
                    if (random.bounded(3) == 0) {
                        site.expected = {.choice = HunkChoice(random.bounded(3)), .isSeen = true};
                        if (random.bounded(4) == 0)
                            site.expected.rewrite = {"mine" + QByteArray::number(hunk) + '\n'};
                        update.hunks.append({0, hunk, site.expected});
                    }
                    ++hunk;
                }
                QCOMPARE(review.changes[0].hunks().size(), hunk);
                QVERIFY(record.save(review, update, true));
                changeAtRandom(document, random);
            }
        }
    }

    void aChangedHunkOffersWhatTheUserLastSaw()
    {
        const Scratch scratch;
        ReviewRecord record(scratch.path(u"review.cbor"_s));
        QVERIFY(record.save(draftOf("a\n", "b\n"), {.hunks = {{0, 0, {.isSeen = true}}}}, true));
        const HunkProgress found = record.recall(draftOf("a\n", "c\n")).hunks[0][0];
        QVERIFY(found.isNew && !found.isSeen);
        QCOMPARE(found.seenLines, QByteArrayList{"b\n"});
    }

    void aRejectedBlockIsHeldBackThoughTheDiffShowsItElsewhere()
    {
        const Scratch scratch;
        ReviewRecord record(scratch.path(u"review.cbor"_s));
        const QByteArray base = "int a() {\n  return 1;\n}\n\nint z() {\n  return 9;\n}\n";
        QByteArray drafted = QByteArray(base).replace("int z", "int bad() {\n  return 2;\n}\n\nint z");
        QVERIFY(record.save(draftOf(base, drafted), {.hunks = {{0, 0, {HunkChoice::Reject}}}}, true));
        const ReviewProgress progress = record.recall(draftOf(base, drafted.replace("return 1", "return 5")));
        QCOMPARE(progress.hunks[0].last().choice, HunkChoice::Later);
    }

    void aRejectedHunkIsHeldBackInARenamedFile()
    {
        const QByteArray kept = "one\ntwo\nthree\nfour\nfive\n";
        const FileChange renamed{u"/p/b"_s, {}, FileState::file(kept + "bad\n")};
        const FileChange unrelated{u"/p/c"_s, {}, FileState::file("other\n")};
        for (const FileState &before : {FileState::file(kept), FileState()}) {
            const Scratch scratch;
            ReviewRecord record(scratch.path(u"review.cbor"_s));
            ReviewRequest review{.changes = {{u"/p/a"_s, before, renamed.after()}}, .draft = DraftFacts()};
            QVERIFY(record.save(review, {.hunks = {{0, 0, {HunkChoice::Reject}}}}, true));
            review.changes = {renamed, unrelated};
            if (before.exists())
                review.changes.append({u"/p/a"_s, before, {}});
            const ReviewProgress progress = record.recall(review);
            QCOMPARE(progress.hunks[0][0].choice, HunkChoice::Later);
            QCOMPARE(progress.hunks[1][0].choice, std::nullopt);
        }
    }

    void acceptingABinaryFileIsNoConsentToReplaceALaterSave()
    {
        const Scratch scratch;
        ReviewRecord record(scratch.path(u"review.cbor"_s));
        QVERIFY(record.save(draftOf("\0old"_ba, "\0new"_ba),
                            {.hunks = {{0, 0, {HunkChoice::Accept, {}, true}}}}, true));
        QCOMPARE(record.recall(draftOf("\0saved"_ba, "\0new"_ba)).hunks[0][0], HunkProgress{.isNew = true});
    }

    void aNoteDoesNotPassToAnUnrelatedEdit()
    {
        const Scratch scratch;
        ReviewRecord record(scratch.path(u"review.cbor"_s));
        const ReviewRequest edit{draftOf("1\n2\n3\n4\n", "one\n2\n3\n4\n").changes};
        QVERIFY(record.save(edit, {.note = u"On the first"_s}, true));
        QCOMPARE(record.recall(edit).note, u"On the first"_s);
        QCOMPARE(record.recall({draftOf("1\n2\n3\n4\n", "1\n2\n3\nfour\n").changes}).note, QString());
    }

    void aChoiceOutlastsAConversionOfLineEnds()
    {
        const Scratch scratch;
        ReviewRecord record(scratch.path(u"review.cbor"_s));
        QVERIFY(record.save(draftOf("x\na\n", "x\nb\n"), {.hunks = {{0, 0, {HunkChoice::Reject}}}}, true));
        QCOMPARE(record.recall(draftOf("x\r\na\r\n", "x\r\nb\r\n")).hunks[0][0].choice, HunkChoice::Reject);
    }

    void aWriteThatWasCutShortLosesOnlyItself()
    {
        const Scratch scratch;
        const QString path = scratch.path(u"review.cbor"_s);
        const ReviewRequest review = draftOf("a\n", "b\n");
        QVERIFY(ReviewRecord(path).save(review, {.hunks = {{0, 0, {HunkChoice::Reject}}}}, true));
        QVERIFY(ReviewRecord(path).save(review, {.note = u"a note that is cut"_s}, false));
        QVERIFY(QFile::resize(path, QFile(path).size() - 5));

        QVERIFY(ReviewRecord(path).save(review, {.note = u"whole"_s}, false));
        const ReviewProgress progress = ReviewRecord(path).recall(review);
        QCOMPARE(progress.hunks[0][0].choice, HunkChoice::Reject);
        QCOMPARE(progress.note, u"whole"_s);
    }

private:
    /// The model rewrites some sites, and the user saves new lines above others.
    static void changeAtRandom(Document &document, QRandomGenerator &random)
    {
        for (Document::Site &site : document.sites) {
            if (random.bounded(4) == 0)
                site.above += "saved\n";
            if (random.bounded(4) > 0)
                continue;
            ++site.version;
            HunkProgress &expected = site.expected;
            const bool wasUnwanted = expected.choice > HunkChoice::Accept || expected.rewrite;
            expected.choice = wasUnwanted ? std::optional(HunkChoice::Later) : std::nullopt;
            expected.isSeen = false;
        }
    }
};

SYSTOLE_TEST(ReviewRecordTest)

} // namespace

#include "ReviewRecordTest.moc"
