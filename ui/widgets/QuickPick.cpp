#include "ui/widgets/QuickPick.h"

#include "core/base/Async.h"
#include "core/base/StableSort.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SpanDelegate.h"

#include <QCoreApplication>
#include <QLineEdit>
#include <QListWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int pickWidth = 600;
constexpr int pickRowHeight = 28;
constexpr qsizetype maxVisiblePicks = 12;

QList<QuickPick::Item> itemsWith(QList<QuickPick::Item> items, const QString &query)
{
    const QStringList words = query.split(u' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&words](const QString &text) {
        return std::ranges::all_of(
            words, [&text](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    items.removeIf(
        [&holdsAll](const QuickPick::Item &item) { return !holdsAll(item.title + u' ' + item.detail); });
    return sortedBy(items, [&](const QuickPick::Item &item) {
        return std::tuple(!item.isEnabled, !item.title.startsWith(query, Qt::CaseInsensitive),
                          !holdsAll(item.title));
    });
}

} // namespace

QuickPick *QuickPick::open(QWidget *parent, const QString &prompt, const Search &search)
{
    QWidget *window = parent->window();
    auto *popup = new QuickPick(window, prompt, search);
    popup->move(window->mapToGlobal(QPoint((window->width() - pickWidth) / 2, 48)));
    popup->search();
    popup->show();
    popup->m_query->setFocus();
    return popup;
}

QuickPick *QuickPick::open(QWidget *parent, const QString &prompt, const QList<Item> &items)
{
    return open(parent, prompt,
                [items](const QString &query) { return readyFuture(itemsWith(items, query)); });
}

QuickPick::QuickPick(QWidget *parent, const QString &prompt, Search search)
    : Surface(&Theme::bg, &Theme::control, 0, parent)
    , m_search(std::move(search))
    , m_query(new QLineEdit)
    , m_list(new QListWidget)
    , m_nothing(new TextLabel(tr("No matches"), uiFont(12), &Theme::faint))
{
    setWindowFlags(Qt::Popup);
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(prompt);
    setFixedWidth(pickWidth);
    m_query->setObjectName(u"pickQuery"_s);
    m_query->setPlaceholderText(prompt);
    m_query->setAccessibleName(prompt);
    m_query->installEventFilter(this);
    m_list->setObjectName(u"picks"_s);
    m_list->setAccessibleName(tr("Matches"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setItemDelegate(new SpanDelegate(
        pickRowHeight,
        [this](const QModelIndex &index) {
            const Item item = m_items.value(index.row());
            return SpanDelegate::Content{
                {{withInvisiblesShown(item.title), uiFont(), item.isEnabled ? &Theme::text : &Theme::faint},
                 TextSpan::hint(withInvisiblesShown(item.detail), 12)},
                {TextSpan::hint(item.shortcut)}};
        },
        this));
    m_list->hide();
    m_nothing->setContentsMargins(16, 4, 16, 4);
    m_nothing->hide();

    QVBoxLayout *layout = column(this, {1, 8, 1, 8}, 6);
    QHBoxLayout *field = row(nullptr, {7, 0, 7, 0});
    field->addWidget(m_query);
    layout->addLayout(field);
    layout->addWidget(m_list);
    layout->addWidget(m_nothing);

    connect(m_query, &QLineEdit::textChanged, this, &QuickPick::search);
    connect(m_list, &QListWidget::clicked, this, [this](const QModelIndex &index) { pick(index.row()); });
}

void QuickPick::search()
{
    whenFinishedOrNow(m_search(m_query->text().trimmed()), this,
                      [this, query = m_query->text()](const QList<Item> &items) {
                          if (query != m_query->text())
                              return;
                          m_presentedQuery = query;
                          present(items);
                          if (std::exchange(m_picksWhenReady, false))
                              pick(0);
                      });
}

void QuickPick::present(const QList<Item> &items)
{
    m_items = items;
    m_list->clear();
    for (const Item &item : items)
        m_list->addItem(QStringList{item.title, item.detail, item.shortcut}.join(u' ').simplified());
    m_list->setCurrentRow(0);
    m_list->setFixedHeight(pickRowHeight * int(std::min(items.size(), maxVisiblePicks)));
    m_list->setVisible(!items.isEmpty());
    m_nothing->setVisible(items.isEmpty());
    layout()->activate();
    resize(pickWidth, sizeHint().height());
    announceCurrent();
}

/// The focus stays in the text field, so a screen reader has to be told about the list's current row.
void QuickPick::announceCurrent()
{
    m_query->setAccessibleDescription(m_list->currentItem() ? m_list->currentItem()->text()
                                                            : m_nothing->text());
}

bool QuickPick::eventFilter(QObject *, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *press = static_cast<QKeyEvent *>(event);
    if (isEnter(*press)) {
        m_picksWhenReady = m_presentedQuery != m_query->text();
        if (!m_picksWhenReady)
            pick(m_list->currentRow());
        return true;
    }
    if (!QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(press->key()))
        return false;
    QCoreApplication::sendEvent(m_list, event);
    announceCurrent();
    return true;
}

void QuickPick::pick(int row)
{
    if (row < 0 || row >= m_items.size() || !m_items.at(row).isEnabled)
        return;
    close();
    emit picked(m_items.at(row).key, m_query->text().trimmed());
}

} // namespace systole
