#include "ui/settings/MemoryPage.h"

#include "ui/widgets/DisplayText.h"

#include <QPlainTextEdit>

using namespace Qt::StringLiterals;

namespace systole {

MemoryPage::MemoryPage(Backend &backend, const Settings &settings, const QString &root, QWidget *parent)
    : SettingsForm(parent)
    , m_backend(backend)
    , m_root(root)
    , m_notes(new QPlainTextEdit)
    , m_place(new TextLabel(root.isEmpty() ? tr("No folder is open.") : QString(), uiFont(12), &Theme::faint))
{
    addIntroduction(
        tr("After a turn, the small model notes what should last beyond the session. Later sessions in "
           "the project are given the notes that bear on their work. Automatic takes no notes with a local "
           "server; Off neither takes nor uses any."));
    addSideJobSwitch(tr("Memory"), u"memory"_s, settings, QuerySource::Memory, UserSetting::memory);

    m_notes->setObjectName(u"notes"_s);
    m_notes->setAccessibleName(tr("This project's notes"));
    m_notes->setPlaceholderText(tr("No notes yet. You can write your own, one on each line."));
    m_notes->setFont(codeFont());
    m_notes->setTabChangesFocus(true);
    m_notes->setEnabled(false);
    Surface *box = boxed(m_notes, {8, 4, 1, 4});
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    addHeading(m_notes->accessibleName());
    addWide(box);
    m_place->setTextInteractionFlags(Qt::TextSelectableByMouse);
    addWide(m_place);

    if (root.isEmpty())
        return;
    whenFinished(backend.readMemory(root), this, [this](const Result<Backend::Memory> &memory) {
        m_place->setText(memory ? withHomeAsTilde(memory->path) : memory.error().message);
        m_base = memory.value_or(Backend::Memory()).text;
        m_notes->setPlainText(m_base);
        m_notes->setEnabled(memory.has_value());
    });
}

void MemoryPage::commit()
{
    if (!m_notes->document()->isModified())
        return;
    m_notes->document()->setModified(false);
    // Shift+Enter inserts Unicode line separators, which are saved as line feeds.
    const QString edited = exactTextOf(*m_notes->document()).replace(QChar::LineSeparator, u'\n');
    emit saveStarted(m_backend.saveMemory(m_root, edited, std::exchange(m_base, edited)));
}

} // namespace systole
