#include "ui/review/HunkEditor.h"

#include "ui/diff/DiffRows.h"
#include "ui/highlight/Highlighter.h"
#include "ui/highlight/SyntaxColours.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Keys.h"

#include <QLayout>
#include <QRegularExpression>
#include <QTextBlock>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxEditorLines = 18;

/// A text box for code. Enter keeps the current indentation. Tab inserts a tab if the text already has one,
/// and spaces otherwise.
class CodeEdit : public PromptEdit
{
public:
    CodeEdit()
        : PromptEdit(maxEditorLines)
    {
        setFont(codeFont());
        setTabChangesFocus(false);
        setTabStopDistance(tabColumns * QFontMetricsF(font()).horizontalAdvance(u'0'));
    }

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        static const QRegularExpression leading(uR"(^[ \t]*)"_s);
        const QTextCursor cursor = textCursor();
        const QString indentation =
            leading.match(cursor.block().text().first(cursor.positionInBlock())).captured();
        if (isEnter(*event) && !event->modifiers().testFlag(Qt::ControlModifier))
            insertPlainText(u'\n' + indentation);
        else if (event->key() == Qt::Key_Tab && !toPlainText().contains(u'\t'))
            insertPlainText(QString(tabColumns, u' '));
        else
            PromptEdit::keyPressEvent(event);
    }
};

} // namespace

HunkEditor::HunkEditor(const QString &text, const QString &proposal, QWidget *parent)
    : InsetBox(new CodeEdit, tr("Save"), tr("Ctrl+Enter"), parent)
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
{
    edit()->setAccessibleName(tr("The hunk's new lines"));
    edit()->setPlainText(text);

    m_problem->setContentsMargins(4, 2, 4, 0);
    m_problem->hide();
    layout()->addWidget(m_problem);

    Button *restore = addButton(tr("Restore the proposal"), u"restoreProposal"_s);
    restore->setVisible(text != proposal);
    connect(restore, &Button::clicked, this, [this, proposal] {
        edit()->selectAll();
        edit()->insertPlainText(proposal);
    });
}

void HunkEditor::colourAs(const QString &fileName, Highlighter &highlighter)
{
    const auto request = [this, fileName, &highlighter] {
        highlighter.request(this, 0, {.fileName = fileName, .text = text()},
                            [this, coloured = text()](const highlighting::Colours &colours) {
                                // Skips outdated colours, and leaves alone the formats with which an input
                                // method marks its unfinished text.
                                if (coloured != text() || edit()->isComposing())
                                    return;
                                const QSignalBlocker silence(edit());
                                applySyntaxColours(*edit()->document(), colours);
                            });
    };
    connect(edit(), &PromptEdit::textChanged, this, request);
    request();
}

QString HunkEditor::text() const
{
    return edit()->text();
}

void HunkEditor::showProblem(const QString &problem)
{
    m_problem->setText(problem);
    m_problem->show();
}

} // namespace systole
