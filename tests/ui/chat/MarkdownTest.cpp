#include "tests/support/TestMain.h"
#include "ui/chat/ChatModel.h"

#include <QRandomGenerator>

using namespace systole;

namespace {

const QString document = uR"(# Title

Some **bold `code`** and a [link](https://example.test/a).
A second line.

1. One

   More of one.
2. Two
   - Nested

   ```py
   x = 1

   y = 2
   ```

10 is no list item.

> Quoted
>
> twice

| a | b |
|---|--:|
| 1 | 2 |

    indented

    code

Setext
---
- [x] done
)"_s;

class MarkdownTest : public QObject
{
    Q_OBJECT

private slots:
    void blocksKnowTheirPlace()
    {
        QStringList outline;
        QCOMPARE(plainText(TableRow{std::make_shared<MarkdownBlock>(parseMarkdown(document).at(10))}),
                 u"a\tb\n1\t2"_s);
        for (const MarkdownBlock &block : parseMarkdown(document))
            outline.append(u">"_s.repeated(block.quoteDepth) + u"_"_s.repeated(block.listDepth)
                           + block.language + plainText(ProseRow{block}));
        QCOMPARE(outline.join(u'|'),
                 u"Title|Some bold code and a link.\nA second line.|_1. One|_More of one.|_2. Two|__• "
                 u"Nested|_pyx = 1\n\ny = 2|"
                 "10 is no list item.|>Quoted|>twice||indented\n\ncode|Setext|_☑ done"_s);
    }

    void anyChunkingGivesTheSameBlocksAtEveryStep()
    {
        QRandomGenerator random(4);
        for (int round = 0; round < 30; ++round) {
            MarkdownStream stream;
            for (qsizetype at = 0; at < document.size();) {
                const QString chunk = document.mid(at, 1 + random.bounded(round + 1));
                const QList<MarkdownBlock> earlier = stream.blocks();
                const qsizetype firstChanged = stream.append(chunk);
                at += chunk.size();
                QCOMPARE(stream.blocks(), parseMarkdown(document.first(at)));
                QCOMPARE(stream.blocks().first(firstChanged), earlier.first(firstChanged));
            }
        }
    }

    void aLateDefinitionMakesAnEarlierLink()
    {
        MarkdownStream stream;
        for (const QString &chunk :
             {u"See [it].\n\nMore.\n\nAnd more.\n"_s, u"\n[it]: https://example.test\n"_s})
            stream.append(chunk);
        stream.finish();
        QCOMPARE(stream.blocks().first().content.spans.value(0).style.link.host(), u"example.test"_s);
    }

    void htmlIsTextAndOnlyTheWebIsLinked()
    {
        const QList<MarkdownBlock> blocks = parseMarkdown(
            u"A QList<int>, <b>tag</b> &amp; [x](file:///etc/passwd) ![pic](/etc/shadow) [y](javascript:1)\n\n<img src=x>\n"_s);
        QCOMPARE(blocks[0].content, StyledText{u"A QList<int>, <b>tag</b> & x pic y"_s});
        QCOMPARE(blocks[1].content, StyledText{u"<img src=x>"_s});
    }

    void deepNestingKeepsItsText()
    {
        QCOMPARE(parseMarkdown(u">"_s.repeated(20'000) + u" deep"_s).last().content.text, u"deep"_s);
        VERIFY_CONTAINS(parseMarkdown(u"*a **b "_s.repeated(3000) + u"deep"_s + u" b** a*"_s.repeated(3000))
                            .last()
                            .content.text,
                        u"deep"_s);
    }
};

SYSTOLE_TEST(MarkdownTest)

} // namespace

#include "MarkdownTest.moc"
