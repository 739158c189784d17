#include "ui/composer/CompletionList.h"

#include "core/base/Async.h"
#include "core/conversation/MentionSyntax.h"
#include "ui/composer/FuzzyMatch.h"
#include "ui/composer/PromptEdit.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/SpanDelegate.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QTextBlock>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int completionHeight = 26;
constexpr qsizetype maxVisibleOffers = 7;
constexpr qsizetype maxOffers = 50;
constexpr int maxWordLength = 300;

} // namespace

CompletionList::CompletionList(PromptEdit &edit, Sources sources, QWidget *parent)
    : QListWidget(parent)
    , m_edit(edit)
    , m_sources(std::move(sources))
{
    setAccessibleName(tr("Completions"));
    setFocusPolicy(Qt::NoFocus);
    setItemDelegate(new SpanDelegate(
        completionHeight,
        [this](const QModelIndex &index) {
            const Offer offer = m_offers.value(index.row());
            return SpanDelegate::Content{{{offer.name, codeFont()}, TextSpan::hint(offer.detail, 12)}};
        },
        this));
    hide();
    edit.installEventFilter(this);
    connect(&edit, &PromptEdit::textChanged, this, &CompletionList::refresh);
    connect(&edit, &PromptEdit::cursorPositionChanged, this, &CompletionList::refresh);
    connect(&edit, &PromptEdit::focusChanged, this, &CompletionList::refresh);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex &index) { take(index.row()); });
}

bool CompletionList::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != &m_edit)
        return QListWidget::eventFilter(watched, event);
    if (event->type() == QEvent::InputMethod)
        m_isTyping = true;
    if (isVisible() && claimEscape(*event))
        return true;
    return event->type() == QEvent::KeyPress && handleKey(*static_cast<QKeyEvent *>(event));
}

bool CompletionList::handleKey(const QKeyEvent &event)
{
    const int key = event.key();
    const bool isForList =
        isVisible() && !m_edit.isComposing() && (event.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (isForList && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        setCurrentRow((currentRow() + count() + (key == Qt::Key_Up ? -1 : 1)) % count());
        return true;
    }
    // If the typed word is already complete, Enter sends the message instead.
    if (isForList
        && (key == Qt::Key_Tab || (isEnter(event) && m_offers.at(currentRow()).insertion != typedWord()))) {
        if (m_offeredFor == typedWord()) // Offers for an older word are about to be replaced.
            take(currentRow());
        return true;
    }
    if (!event.text().isEmpty() || key == Qt::Key_Up || key == Qt::Key_Down)
        m_isTyping = key == Qt::Key_Backspace || (!event.text().isEmpty() && event.text().front().isPrint());
    if (isForList && key == Qt::Key_Escape) {
        refresh();
        return true;
    }
    return false;
}

QString CompletionList::typedWord() const
{
    static const QRegularExpression command(uR"(\A/[\w.:-]*\z)"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression mention(uR"((?<![^\s(])@\S*\z)"_s);
    const QTextCursor cursor = m_edit.textCursor();
    if (!m_isTyping || !m_edit.hasFocus() || cursor.hasSelection()
        || !m_edit.document()->characterAt(cursor.position()).isSpace())
        return {};
    const QString line = cursor.block().text().first(cursor.positionInBlock()).right(maxWordLength);
    return cursor.position() == line.size() && command.match(line).hasMatch()
        ? line
        : mention.match(line).captured();
}

void CompletionList::refresh()
{
    const QString word = typedWord();
    if (std::exchange(m_soughtWord, word) == word)
        return;
    if (word.startsWith(u'@')) {
        offerFiles(word);
        return;
    }
    m_files.reset();
    offerCommands(word);
}

void CompletionList::offerCommands(const QString &word)
{
    if (word.isEmpty()) {
        m_commands.reset();
        offer({});
        return;
    }
    const auto present = [this, word](const QList<SlashCommand::Help> &custom) {
        QList<Offer> offers;
        for (const auto &[usage, meaning] : SlashCommand::help() + custom) {
            const QString name = usage.section(u' ', 0, 0);
            // An exact match goes first, so that Enter does not turn a complete name into a longer name.
            if (name.startsWith(word))
                offers.insert(name == word ? 0 : offers.size(), {usage, meaning, name});
        }
        if (word == typedWord())
            offer(offers);
    };
    if (!m_commands)
        m_commands = m_sources.customCommands();
    if (!m_commands->isFinished())
        present({});
    whenFinishedOrNow(*m_commands, this, present);
}

void CompletionList::offerFiles(const QString &word)
{
    if (!m_files)
        m_files = m_sources.files();
    const auto present = [this, word](const QStringList &paths) {
        QList<Offer> offers;
        for (const QString &path : paths) {
            const qsizetype name = path.lastIndexOf(u'/') + 1;
            offers.append({path.sliced(name), path.first(name), mentionOf(path)});
        }
        if (word == typedWord())
            offer(offers);
    };
    whenFinished(*m_files, this, [this, word, present](const QStringList &files) {
        if (word == typedWord())
            whenFinished(QtConcurrent::run(bestMatches, files, word.sliced(1), maxOffers), this, present);
    });
}

void CompletionList::offer(const QList<Offer> &offers)
{
    m_offeredFor = typedWord();
    if (std::exchange(m_offers, offers) == offers)
        return;
    clear();
    for (const Offer &offer : offers)
        addItem(offer.insertion);
    setCurrentRow(0);
    setFixedHeight(completionHeight * std::min(offers.size(), maxVisibleOffers));
    setVisible(!offers.isEmpty());
}

void CompletionList::take(int row)
{
    const QString insertion = m_offers.at(row).insertion;
    QTextCursor cursor = m_edit.textCursor();
    cursor.setPosition(cursor.position() - typedWord().size(), QTextCursor::KeepAnchor);
    cursor.insertText(insertion + u' ');
}

} // namespace systole
