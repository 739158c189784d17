#pragma once

#include "ui/chat/ChatModel.h"
#include "ui/chat/HeightIndex.h"
#include "ui/chat/RowLayout.h"
#include "ui/highlight/Highlighter.h"

#include <QCache>

namespace systole {

/// Knows a height for every row, but lays out only the rows that are asked for, and keeps only the latest of
/// those. Any other height is an estimate, or dates from another width.
class LayoutCache : public QObject
{
    Q_OBJECT

public:
    static constexpr int capacity = 400;

    LayoutCache(const ChatModel &model, Highlighter &highlighter);

    void setWidth(int width);
    void forgetLayouts() { m_layouts.clear(); }

    /// Corrects the row's height. The reference lasts until the next call.
    const RowLayout &layout(int row);

    const HeightIndex &heights() const { return m_heights; }
    int cachedLayouts() const { return m_layouts.size(); }

signals:
    void changed();

private:
    struct CodeColours {
        std::shared_ptr<const MarkdownBlock> requestedFor;
        highlighting::Colours colours; ///< Of an earlier, shorter text until the new ones come.
    };

    void invalidate(int first, int end);
    int endOfCode(int head) const;
    highlighting::Colours coloursFor(int row);

    const ChatModel &m_model;
    Highlighter &m_highlighter;
    int m_width = 0;
    HeightIndex m_heights;
    QCache<int, RowLayout> m_layouts{capacity};
    QCache<int, CodeColours> m_colours{capacity}; ///< By the code block's first row.
};

} // namespace systole
