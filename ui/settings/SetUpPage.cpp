#include "ui/settings/SetUpPage.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "ui/theme/Style.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/SpanDelegate.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>
#include <QTreeWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int setUpIndexRole = Qt::UserRole;

QString remarkOn(const SetUpItem &item)
{
    return withInvisiblesShown((item.isInEffect() ? item.detail : item.reason).simplified());
}

} // namespace

SetUpPage::SetUpPage(Backend &backend, const QString &root, QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_root(root)
    , m_part(new SegmentSwitch(26))
    , m_filter(new QLineEdit)
    , m_tree(new QTreeWidget)
    , m_total(new TextLabel(root.isEmpty() ? tr("No folder is open.") : QString(), uiFont(12), &Theme::faint))
    , m_details(new TextLabel({}, uiFont(12)))
{
    m_part->add(Part::InEffect, tr("In effect"), u"inEffect"_s);
    m_part->add(Part::NotInEffect, tr("Not in effect"), u"notInEffect"_s);
    m_part->setValue(Part::InEffect);
    m_filter->setObjectName(u"setUpFilter"_s);
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setProperty(Style::compactProperty, true);
    m_total->setObjectName(u"setUpTotal"_s);
    m_details->setObjectName(u"setUpDetails"_s);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_details->setFixedHeight(52);
    m_details->setAlignment(Qt::AlignTop);
    m_tree->setObjectName(u"setUp"_s);
    m_tree->setAccessibleName(tr("The set-up"));
    setUpForSpanDelegate(*m_tree);
    m_tree->setItemDelegate(new SpanDelegate(
        26,
        [this](const QModelIndex &index) {
            const SetUpItem *item = itemAt(index);
            if (!item)
                return SpanDelegate::Content{
                    .left = {{index.data().toString(), uiFont(13, QFont::DemiBold)}},
                    .right = {TextSpan::hint(QString::number(index.model()->rowCount(index)))},
                    .indent = SpanDelegate::chevronRoom,
                    .chevronIndent = 0};
            return SpanDelegate::Content{
                .left = {{withInvisiblesShown(abridged(item->name.simplified(), 60))},
                         {remarkOn(*item), uiFont(12), item->isInEffect() ? &Theme::faint : &Theme::amber,
                          10}},
                .right = {TextSpan::hint(item->tokens > 0 ? tr("%1 tokens").arg(tokenText(item->tokens))
                                                          : QString())},
                .indent = SpanDelegate::chevronRoom};
        },
        m_tree));

    QHBoxLayout *bar = row(nullptr, {}, 12);
    bar->addWidget(m_part);
    bar->addWidget(m_filter, 1);
    QVBoxLayout *body = column(this, {}, 8);
    body->addLayout(bar);
    body->addWidget(m_total);
    body->addWidget(boxed(m_tree, {1, 6, 1, 6}), 1);
    body->addWidget(m_details);

    connect(m_part, &SegmentSwitch::picked, this, &SetUpPage::fill);
    connect(m_filter, &QLineEdit::textChanged, this, &SetUpPage::fill);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, &SetUpPage::showDetails);
    connect(m_tree, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem *item) { item->setExpanded(!item->isExpanded()); });
}

void SetUpPage::setServers(const QList<McpStatus> &servers)
{
    m_servers = servers;
    if (isVisible())
        reload();
}

void SetUpPage::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    reload();
}

void SetUpPage::reload()
{
    if (m_root.isEmpty())
        return;
    whenFinished(m_backend.describeSetUp(m_root, m_servers), this, [this](const Result<SetUpItems> &items) {
        if (const SetUpItems found = items.value_or(SetUpItems()); std::exchange(m_items, found) != found)
            fill();
        qint64 tokens = 0;
        for (const SetUpItem &item : std::as_const(m_items))
            tokens += item.tokens;
        const auto unused = int(std::ranges::count(m_items, false, &SetUpItem::isInEffect));
        m_total->setText(
            items ? tr("Your set-up adds about %1 tokens to each request. Not in effect: %n item(s).",
                       nullptr, unused)
                        .arg(tokenText(tokens))
                  : items.error().message);
    });
}

void SetUpPage::fill()
{
    m_tree->clear();
    QTreeWidgetItem *heading = nullptr;
    for (int index = 0; index < m_items.size(); ++index) {
        const SetUpItem &item = m_items.at(index);
        const QString text = QStringList{item.name, remarkOn(item), item.place}.join(u' ');
        if (item.isInEffect() != (m_part->value<Part>() == Part::InEffect)
            || !text.contains(m_filter->text().trimmed(), Qt::CaseInsensitive))
            continue;
        if (!heading || heading->text(0) != headingOf(item.kind))
            heading = new QTreeWidgetItem(m_tree, {headingOf(item.kind)});
        (new QTreeWidgetItem(heading, {text}))->setData(0, setUpIndexRole, index);
    }
    m_tree->expandAll();
    showDetails();
}

void SetUpPage::showDetails()
{
    const SetUpItem *item = itemAt(m_tree->currentIndex());
    m_details->setText(item ? withInvisiblesShown(withHomeAsTilde(displayPath(item->place, m_root))) + u'\n'
                               + remarkOn(*item)
                            : QString());
}

const SetUpItem *SetUpPage::itemAt(const QModelIndex &index) const
{
    const QVariant position = index.data(setUpIndexRole);
    return position.isValid() && position.toInt() < m_items.size() ? &m_items.at(position.toInt()) : nullptr;
}

} // namespace systole
