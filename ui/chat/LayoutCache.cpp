#include "ui/chat/LayoutCache.h"

#include "ui/chat/ChatLayout.h"

namespace systole {

LayoutCache::LayoutCache(const ChatModel &model, Highlighter &highlighter)
    : m_model(model)
    , m_highlighter(highlighter)
{
    connect(&model, &ChatModel::rowsChanged, this, &LayoutCache::invalidate);
    invalidate(0, model.rowCount());
}

void LayoutCache::setWidth(int width)
{
    if (std::exchange(m_width, width) != width)
        forgetLayouts();
}

const RowLayout &LayoutCache::layout(int row)
{
    if (const RowLayout *cached = m_layouts.object(row))
        return *cached;
    auto *fresh = new RowLayout(
        layOutRow(m_model.row(row), row > 0 ? &m_model.row(row - 1) : nullptr, m_width, coloursFor(row)));
    m_layouts.insert(row, fresh);
    m_heights.setHeight(row, fresh->height());
    return *fresh;
}

void LayoutCache::invalidate(int first, int end)
{
    for (int row = first; row < std::min(end, m_heights.count()); ++row)
        m_layouts.remove(row);
    for (int row = m_model.rowCount(); row < m_heights.count(); ++row) {
        m_layouts.remove(row);
        m_colours.remove(row);
    }
    m_heights.truncate(m_model.rowCount());
    while (m_heights.count() < m_model.rowCount())
        m_heights.append(estimateHeight(m_model.row(m_heights.count()), m_width));
    emit changed();
}

int LayoutCache::endOfCode(int head) const
{
    int end = head + 1;
    for (; end < m_model.rowCount(); ++end) {
        if (const auto *code = std::get_if<CodeRow>(&m_model.row(end)); !code || code->slicesBefore == 0)
            break;
    }
    return end;
}

highlighting::Colours LayoutCache::coloursFor(int row)
{
    const auto *code = std::get_if<CodeRow>(&m_model.row(row));
    if (!code || code->block->language.isEmpty())
        return {};
    const int head = row - code->slicesBefore;
    if (!m_colours.contains(head))
        m_colours.insert(head, new CodeColours);
    CodeColours &entry = *m_colours.object(head);

    if (!entry.requestedFor || (entry.requestedFor != code->block && *entry.requestedFor != *code->block)) {
        entry.requestedFor = code->block;
        m_highlighter.request(this, head,
                              {.language = code->block->language, .text = code->block->content.text},
                              [this, head](const highlighting::Colours &colours) {
                                  if (CodeColours *waiting = m_colours.object(head)) {
                                      waiting->colours = colours;
                                      invalidate(head, endOfCode(head));
                                  }
                              });
    }
    return entry.colours;
}

} // namespace systole
